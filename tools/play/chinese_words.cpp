#include "tools/play/chinese_words.h"

#include <algorithm>

#include "engine/base/text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::play {
namespace {

struct Synonyms {
  std::string_view english;
  std::string_view simplified;
  std::string_view traditional;
};

constexpr Synonyms command_names[]{{"accept", "同意 接受", "同意 接受"},
                                   {"back", "上一步 后退", "上一步 後退"},
                                   {"board", "棋盘", "棋盤"},
                                   {"cancel", "取消", "取消"},
                                   {"clear", "清空", "清空"},
                                   {"comment", "注释 注解 评注", "註解 註釋 評註"},
                                   {"cut", "删着", "刪著"},
                                   {"decline", "拒绝", "拒絕"},
                                   {"delete", "删除", "刪除"},
                                   {"done", "完成", "完成"},
                                   {"draw", "求和 提和", "求和 提和"},
                                   {"edit", "摆棋 编辑", "擺棋 編輯"},
                                   {"export", "导出", "匯出"},
                                   {"fen", "局面", "局面"},
                                   {"flip", "翻转", "翻轉"},
                                   {"go", "代走 出招", "代走 出招"},
                                   {"goto", "跳到", "跳到"},
                                   {"handicap", "让子", "讓子"},
                                   {"help", "帮助", "說明 幫助"},
                                   {"hint", "提示", "提示"},
                                   {"level", "等级 难度", "等級 難度"},
                                   {"list", "列表", "列表 清單"},
                                   {"load", "打开 载入", "開啟 載入"},
                                   {"main", "主线", "主線"},
                                   {"moves", "棋谱 着法", "棋譜 著法"},
                                   {"name", "名字 改名", "名字 改名"},
                                   {"new", "新局 重开", "新局 重開"},
                                   {"next", "下一步 前进", "下一步 前進"},
                                   {"notation", "记谱法", "記譜法"},
                                   {"players", "玩家 棋手", "玩家 棋手"},
                                   {"put", "放子", "放子"},
                                   {"quit", "退出", "離開 結束"},
                                   {"redo", "还原 重做", "還原 重做"},
                                   {"remove", "去子", "去子"},
                                   {"reset", "复原", "復原"},
                                   {"resign", "认输", "認輸"},
                                   {"resume", "续弈 继续", "續弈 繼續"},
                                   {"save", "保存 存盘", "儲存 存檔"},
                                   {"side", "执子", "執子"},
                                   {"skip", "下一题 跳过", "下一題 跳過"},
                                   {"solution", "答案", "解答 答案"},
                                   {"start", "开始", "開始"},
                                   {"swap", "换边", "換邊"},
                                   {"tally", "成绩", "成績"},
                                   {"turn", "先走", "先走"},
                                   {"uncomment", "删除注释", "刪除註解"},
                                   {"undo", "悔棋", "悔棋"},
                                   {"variation", "变着 变招", "變著 變招"},
                                   {"wait", "等待", "等待"}};

constexpr Synonyms argument_words[]{{"red", "红 红方 红棋", "紅 紅方 紅棋"},
                                    {"black", "黑 黑方 黑棋", ""},
                                    {"both", "双方", "雙方"},
                                    {"all", "全部", ""},
                                    {"none", "无", "無"},
                                    {"start", "开头 开始 开局", "開頭 開始 開局"},
                                    {"end", "结尾 最后 终局", "結尾 最後 終局"},

                                    {"chinese", "中文 简体", "簡體"},
                                    {"traditional", "繁体", "繁體 正體"},
                                    {"iccs", "坐标", "座標"}};

}  // namespace

std::vector<std::string_view> chinese_names(std::string_view command, Language language) {
  const auto row = std::ranges::find(command_names, command, &Synonyms::english);
  if (row == std::end(command_names) || language == Language::english) return {};
  return split_words(language == Language::simplified_chinese ? row->simplified : row->traditional);
}

std::string plain_word(std::string_view typed) {
  std::string word(trim(lower_case(vault::folded(typed))));
  for (const auto& [english, simplified, traditional] : argument_words) {
    if (std::ranges::count(split_words(simplified), word) + std::ranges::count(split_words(traditional), word) > 0)
      return std::string(english);
  }
  return word;
}

Variant parse_typed_variant(std::string_view typed) {
  constexpr std::string_view checkers = "跳棋";
  const std::string text = vault::folded(typed);
  if (!text.starts_with(checkers)) return parse_variant(text == "象棋" ? "xiangqi" : text);
  return parse_variant("checkers " + text.substr(checkers.size() + text.starts_with("跳棋:")));
}

}  // namespace yueqi::play
