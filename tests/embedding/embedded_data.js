// The bytes of the networks of both games and of the vault, which a download holds besides its code.
'use strict';
const fs = require('node:fs');
const path = require('node:path');

module.exports = ['engine/xiangqi/nnue', 'engine/checkers/eval', 'vault/book']
  .map((folder) => path.join(__dirname, '../..', folder))
  .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
  .filter((file) => /\.(yqnn|yqcn|vault)$/.test(file))
  .reduce((sum, file) => sum + fs.statSync(file).size, 0);
