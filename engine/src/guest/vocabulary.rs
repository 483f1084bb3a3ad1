//! What people call things, in the headings of tables and the parameters of functions.

/// Other names for one of our terms. In a pattern each word is one of those between bars, and one that ends in `?`
/// may be missing.
fn patterns(term: &str) -> &'static [&'static str] {
    match term {
        "score" => &[
            "i|me|mine|banked|myscore",
            "your|my|own|our|self|player|players|current|banked|p1|player1|total? s? score|points",
        ],
        "opponent" => &[
            "j|them|theirs|oppscore",
            "opponent|opponents|opp|opps|oppo|op|enemy|rival s? score|points|total?",
            "their|other|others|p2|player2 player? s? score|points",
            "score opponent|opp",
        ],
        "total" => &["k|turn|round|pot|turntotal|unbanked", "current? turn|round|running s? total|score|points|sum"],
        "goal" => &["goal|winning score|points"],
        "rolls" => &["n|num rolls", "roll count", "rolls so far"],
        "dice" => &["dice left|remaining"],
        "hold_at" => &[
            "turn? total|score|points to hold|bank|stop at?",
            "optimal|best? hold|stop|bank at|total",
            "optimal|best? hold|holding|turn? threshold|target|limit|cutoff",
            "holdat",
        ],
        "roll" => &["should|do|will|is|p|q|v|value|win|prob? if? roll|rolling again|value|prob|probability?"],
        "hold" => &["should|do|will|is|p|q|v|value|win|prob? if? hold|holding|bank|stop value|prob|probability?"],
        "choice" => {
            &["best|optimal? action|decision|move|policy|choice|play", "roll or? hold", "hold or? roll", "take|remove"]
        }
        "open" => &["tiles? open|up|remaining|left|available|standing tiles|numbers?"],
        "shut" => &["tiles? shut|closed|down|removed|gone tiles|numbers?"],
        "board" => &["game|board? position|state|board|tiles|box|mask|bitmask"],
        "throw" => &["dice? roll|dice|sum|total|thrown"],
        "moves" => &["legal|valid|possible|available? moves|options|choices|combos|combinations"],
        _ => &[],
    }
}

/// How well `name` stands for `term`, the best being least. `None` if it does not.
pub(super) fn fit(term: &str, name: &str) -> Option<u8> {
    let name = plain_name(name);
    if name == term || term == "opponent" && name == "opponent_score" {
        return Some(0);
    }
    let words: Vec<&str> = name.split('_').collect();
    let fits = |pattern: &&str| matches(&pattern.split(' ').collect::<Vec<_>>(), &words);
    // A single letter may be a row's number, so a word comes before it.
    patterns(term).iter().any(fits).then_some(if name.len() == 1 { 2 } else { 1 })
}

fn matches(pattern: &[&str], words: &[&str]) -> bool {
    let Some((first, rest)) = pattern.split_first() else { return words.is_empty() };
    let is_next = |word: &&str| first.trim_end_matches('?').split('|').any(|known| known == *word);
    words.first().is_some_and(is_next) && matches(rest, &words[1..]) || first.ends_with('?') && matches(rest, words)
}

/// Lower case, with `_` between words.
pub(crate) fn plain_name(text: &str) -> String {
    let mut name = String::new();
    let mut before = ' ';
    for letter in text.chars() {
        let starts_word = !before.is_alphanumeric() || before.is_lowercase() && letter.is_uppercase();
        if letter.is_alphanumeric() {
            name.extend((starts_word && !name.is_empty()).then_some('_').into_iter().chain(letter.to_lowercase()));
        }
        before = letter;
    }
    name
}

#[test]
fn names_ignore_case_and_punctuation() {
    for text in ["total_from", "Total From", "TOTAL-FROM:", "totalFrom", "# total  from"] {
        assert_eq!(plain_name(text), "total_from");
    }
}
