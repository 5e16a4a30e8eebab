//! Chooses among the languages that are installed. Each one adds to the time of every page.

const MAX_LANGUAGES: usize = 4;
/// These find a page's direction, formulas and serial numbers.
const NO_LANGUAGES: [&str; 3] = ["osd", "equ", "snum"];

/// Tesseract's name for a language, its usual code, and Tesseract's name for its script. Earlier ones are preferred.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str); 39] = [
    ("eng", "en", "Latin"), ("chi_sim", "zh-CN", "Han"), ("spa", "es", "Latin"), ("fra", "fr", "Latin"),
    ("deu", "de", "Latin"), ("por", "pt", "Latin"), ("ita", "it", "Latin"), ("nld", "nl", "Latin"),
    ("pol", "pl", "Latin"), ("tur", "tr", "Latin"), ("vie", "vi", "Latin"), ("ind", "id", "Latin"),
    ("ces", "cs", "Latin"), ("ron", "ro", "Latin"), ("hun", "hu", "Latin"), ("swe", "sv", "Latin"),
    ("dan", "da", "Latin"), ("nor", "nb", "Latin"), ("fin", "fi", "Latin"),
    ("chi_tra", "zh-TW", "Han"), ("jpn", "ja", "Japanese"), ("kor", "ko", "Korean"),
    ("rus", "ru", "Cyrillic"), ("ukr", "uk", "Cyrillic"), ("bul", "bg", "Cyrillic"),
    ("ara", "ar", "Arabic"), ("fas", "fa", "Arabic"), ("urd", "ur", "Arabic"),
    ("hin", "hi", "Devanagari"), ("mar", "mr", "Devanagari"), ("ben", "bn", "Bengali"), ("tam", "ta", "Tamil"),
    ("tel", "te", "Telugu"), ("kan", "kn", "Kannada"), ("mal", "ml", "Malayalam"), ("tha", "th", "Thai"),
    ("ell", "el", "Greek"), ("heb", "he", "Hebrew"), ("hye", "hy", "Armenian"),
];

/// Those in the output of `--list-langs`, whose other lines are sentences.
pub fn listed_in(output: &str) -> Vec<String> {
    let names = output.lines().map(str::trim).filter(|line| !line.is_empty() && !line.contains(' '));
    names.filter(|name| !NO_LANGUAGES.contains(name)).map(str::to_owned).collect()
}

/// All, if they are few. Else the user's own, English, and those of the picture's script, which takes time to find.
pub fn choose<'a>(
    installed: &'a [String],
    users_language: Option<&str>,
    find_script: impl FnOnce() -> Option<String>,
) -> Vec<&'a str> {
    let script = if installed.len() > MAX_LANGUAGES { find_script() } else { None };
    let script = match script.as_deref() {
        Some("Hiragana" | "Katakana") => Some("Japanese"),
        Some("Hangul") => Some("Korean"),
        script => script,
    };
    let mut likely = Vec::new();
    for (name, code, its_script) in KNOWN {
        if users_language == Some(code) {
            likely.insert(0, name);
        } else if name == "eng" || script == Some(its_script) {
            likely.push(name);
        }
    }
    let place_in = |names: &[&str], name: &str| names.iter().position(|known| *known == name).unwrap_or(usize::MAX);
    let mut chosen = Vec::from_iter(installed.iter().map(String::as_str));
    chosen.sort_by_key(|name| (place_in(&likely, name), place_in(&KNOWN.map(|(name, ..)| name), name)));
    let likely_count = chosen.iter().filter(|name| likely.contains(name)).count();
    chosen.truncate(if script.is_some() && likely_count > 1 { likely_count.min(MAX_LANGUAGES) } else { MAX_LANGUAGES });
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_are_all_used_with_no_look_at_the_script() {
        let installed = listed_in("List of available languages in \"/data/\" (4):\r\ncym\r\nchi_sim\r\neng\r\nosd\r\n");
        assert_eq!(choose(&installed, None, || panic!("it looked")), ["eng", "chi_sim", "cym"]);
    }

    #[test]
    fn of_dozens_the_users_own_and_those_of_the_script_are_used() {
        let mut installed = Vec::from(KNOWN.map(|(name, ..)| name.to_owned()));
        installed.sort();
        let chosen = |own, script: Option<&str>| choose(&installed, own, || script.map(str::to_owned)).join("+");
        assert_eq!(chosen(None, Some("Han")), "eng+chi_sim+chi_tra");
        assert_eq!(chosen(None, Some("Katakana")), "eng+jpn");
        assert_eq!(chosen(Some("pl"), Some("Latin")), "pol+eng+spa+fra");
        assert_eq!(chosen(Some("zh-TW"), None), "chi_tra+eng+chi_sim+spa");
    }
}
