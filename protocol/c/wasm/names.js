// Pages that were written for Pikafish call the factory by this name.
var Pikafish = Yueqi;
