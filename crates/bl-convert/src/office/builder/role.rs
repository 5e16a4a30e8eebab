//! What a paragraph is.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Body,
    /// `level` is from 1. `label` is its number as shown, such as `2.1`, or empty.
    Heading {
        level: u8,
        label: String,
    },
    /// `depth` only has to be larger for an inner item. `label` is as shown, such as `3.` or `(b)`; empty is a bullet.
    Item {
        depth: usize,
        label: String,
    },
    /// A further paragraph of the last item at this depth.
    InItem {
        depth: usize,
    },
    Quote,
    /// A line of code. Those that follow one another become one block.
    Code,
}

impl Role {
    pub fn heading(level: u8) -> Self {
        Self::Heading { level, label: String::new() }
    }

    /// What a paragraph style's name says. Word and LibreOffice store the English names of their own styles, but other
    /// programs store the names that they show.
    pub fn of_style(name: &str) -> Option<Self> {
        const HEADINGS: [&str; 16] = [
            "heading",
            "标题",
            "標題",
            "見出し",
            "제목",
            "überschrift",
            "titre",
            "título",
            "titolo",
            "kop",
            "rubrik",
            "overskrift",
            "otsikko",
            "nagłówek",
            "nadpis",
            "заголовок",
        ];
        let name = name.replace("_20_", " ").trim().to_lowercase();
        let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(level @ 1..) = name[word.len()..].parse()
            && HEADINGS.contains(&word.trim_end())
        {
            return Some(Self::heading(level));
        }
        match &*name {
            "title" => Some(Self::heading(1)),
            "quote" | "intense quote" | "block text" | "quotations" => Some(Self::Quote),
            "html preformatted" | "preformatted text" | "source code" | "code" | "code block" => Some(Self::Code),
            _ => None,
        }
    }
}
