//! What kind of answer a question asks for, and whether a sentence has one.

use bl_text::terms::{has_any_phrase, is_function_word, is_unspaced};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wanted {
    #[default]
    Anything,
    Code,
    Date,
    Number,
    Name,
    Place,
    Cause,
}

/// The first that fits counts. A `^` stands for the query's start, as "when" and "where" ask for nothing in its middle.
#[rustfmt::skip]
const CUES: [(Wanted, &[&str]); 6] = [
    (Wanted::Code, &["example", "examples", "command", "commands", "syntax", "示例", "例子", "命令", "代码"]),
    (Wanted::Date, &[
        "^ when was", "^ when were", "^ when did", "^ when is", "^ when will", "^ when does the", "since when", "what year",
        "which year", "what date", "what century", "release date", "什么时候", "何时", "哪年", "哪一年", "哪天", "日期", "几月",
    ]),
    (Wanted::Number, &[
        "how many", "how much", "how long", "how old", "how big", "how large", "how tall", "how high", "how far", "how often",
        "what percentage", "what proportion", "number of", "size", "多少", "几", "多久", "多大", "多高", "多长", "多重", "多远",
    ]),
    (Wanted::Name, &["^ who", "whom", "whose", "name of"]),
    (Wanted::Place, &["^ where", "which country", "what country", "which city", "what city", "which state", "what state"]),
    (Wanted::Cause, &["^ why", "what causes", "为什么", "为何", "原因"]),
];
/// Words that hold a cue, and ask for nothing.
const FALSE_CUES: [&str; 3] = ["几乎", "几何", "多大程度"];

#[rustfmt::skip]
const DATE_WORDS: [&str; 16] = [
    "january", "february", "march", "april", "june", "july", "august", "september", "october", "november", "december",
    "century", "bc", "月", "世纪", "公元",
];
#[rustfmt::skip]
const NUMBER_WORDS: [&str; 31] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "twenty", "hundred",
    "thousand", "million", "billion", "half", "一", "两", "二", "三", "四", "五", "六", "七", "八", "九", "十", "百", "半",
];
const PLACE_WORDS: [&str; 9] = ["in", "at", "near", "from", "on", "to", "of", "the", "between"];
#[rustfmt::skip]
const CAUSE_WORDS: [&str; 18] = [
    "because", "due to", "owing to", "since", "reason", "cause", "caused", "causes", "result", "so that", "in order to",
    "therefore", "因为", "由于", "原因", "导致", "所以", "为了",
];

impl Wanted {
    pub fn by(query: &str) -> Self {
        let mut query = format!("^ {}", query.to_lowercase());
        for word in FALSE_CUES {
            query = query.replace(word, " ");
        }
        let cued = CUES.iter().find(|(_, cues)| has_any_phrase(&query, cues));
        cued.map_or(Self::Anything, |(wanted, _)| *wanted)
    }

    /// Whether prose has such a thing. `is_asked` tells the question's own words, which answer nothing.
    pub fn is_in(self, text: &str, is_asked: impl Fn(&str) -> bool) -> bool {
        let has_any = |words: &[&str]| has_any_phrase(&text.to_lowercase(), words);
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let is_a_name = |word: &str| {
            word.starts_with(char::is_uppercase) && !is_function_word(&word.to_lowercase()) && !is_asked(word)
        };
        let mut pairs = text.split_whitespace().zip(text.split_whitespace().skip(1));
        match self {
            Self::Anything | Self::Code => false,
            Self::Date => {
                numbers.any(|digits| digits.len() == 4 && digits.starts_with(['1', '2'])) || has_any(&DATE_WORDS)
            }
            Self::Number => numbers.next().is_some() || has_any(&NUMBER_WORDS),
            // These scripts have no capitals.
            Self::Name | Self::Place if text.contains(is_unspaced) => true,
            Self::Name => pairs.any(|(_, word)| is_a_name(word)),
            Self::Place => pairs.any(|(before, word)| PLACE_WORDS.contains(&before) && is_a_name(word)),
            Self::Cause => has_any(&CAUSE_WORDS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cue_is_a_whole_word_in_its_place() {
        for (query, wanted) in [
            ("default block size", Wanted::Number),
            ("emphasize somewhere", Wanted::Anything),
            ("When was it lit?", Wanted::Date),
            ("what happens when is_open fails", Wanted::Anything),
            ("index on a where clause", Wanted::Anything),
            ("灯塔有几层", Wanted::Number),
            ("几乎没有潮汐", Wanted::Anything),
        ] {
            assert_eq!(Wanted::by(query), wanted, "{query}");
        }
    }

    #[test]
    fn a_name_that_the_question_has_is_no_answer() {
        let has_name = |text| Wanted::Name.is_in(text, |word| word.starts_with("Eddystone"));
        assert!(has_name("It was built by Smeaton.") && !has_name("They built the Eddystone."));
    }
}
