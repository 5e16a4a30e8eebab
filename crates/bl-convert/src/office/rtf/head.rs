//! What an RTF file declares before its text: fonts, colours, styles, lists and its properties.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::characters::Characters;
use super::lexer::{Lexer, RtfToken};
use crate::office::binary::code_page;
use crate::office::builder::Role;
use crate::office::coded_lists::{CodedLevel, CodedList, CodedLists};
use crate::office::lists::LEVELS;
use crate::office::properties::Stated;
use crate::office::symbols::SymbolFont;

/// Each has a font's character set, and its code page.
const CHARACTER_SETS: [(i32, u16); 15] = [
    (0, 1252),
    (77, 10000),
    (128, 932),
    (129, 949),
    (134, 936),
    (136, 950),
    (161, 1253),
    (162, 1254),
    (163, 1258),
    (177, 1255),
    (178, 1256),
    (186, 1257),
    (204, 1251),
    (222, 874),
    (238, 1250),
];

#[derive(Default)]
pub struct RtfHead {
    pub code_page: Option<&'static Encoding>,
    pub default_font: i32,
    pub roles: HashMap<i32, Role>,
    pub lists: CodedLists,
    pub stated: Stated,
    /// For each colour, whether it is white.
    whites: Vec<bool>,
    fonts: HashMap<i32, RtfFont>,
    definitions: HashMap<u32, CodedList>,
}

#[derive(Clone, Copy, Default)]
pub struct RtfFont {
    encoding: Option<&'static Encoding>,
    pub signs: Option<SymbolFont>,
}

impl RtfHead {
    pub fn font(&self, index: Option<i32>) -> RtfFont {
        self.fonts.get(&index.unwrap_or(self.default_font)).copied().unwrap_or_default()
    }

    pub fn encoding(&self, font: RtfFont) -> &'static Encoding {
        match (font.signs, self.code_page) {
            (Some(_), _) => WINDOWS_1252,
            (None, Some(own)) if own == UTF_8 => UTF_8,
            (None, own) => font.encoding.or(own).unwrap_or(WINDOWS_1252),
        }
    }

    pub fn is_white(&self, colour: i32) -> bool {
        usize::try_from(colour).is_ok_and(|index| self.whites.get(index) == Some(&true))
    }

    /// The text in a group, without that of its optional groups.
    pub fn text_of(&self, mut group: Lexer<'_>) -> String {
        let (mut characters, mut text) = (Characters::default(), String::new());
        let (encoding, mut fallback) = (self.encoding(RtfFont::default()), 1);
        while let Some(token) = group.next() {
            match token {
                RtfToken::Sign(b'*') => _ = group.rest_of_group(),
                RtfToken::Word("uc", Some(count)) => fallback = count.unsigned_abs() as usize,
                // A list's label has these for its numbers.
                RtfToken::Byte(code @ ..b' ') if !characters.is_repeating() => {
                    text += &characters.take(encoding);
                    text.push(code.into());
                }
                _ => _ = characters.add(token, || encoding, fallback),
            }
        }
        text + &characters.take(encoding)
    }

    /// Each font begins with `\f`, and need not have a group of its own.
    pub fn add_fonts(&mut self, mut table: Lexer<'_>) {
        let mut index = 0;
        while let Some(token) = table.next() {
            let font = self.fonts.entry(index).or_default();
            match token {
                RtfToken::Sign(b'*') => _ = table.rest_of_group(),
                RtfToken::Word("f", Some(number)) => index = number,
                RtfToken::Word("fcharset", Some(number)) => {
                    let set = CHARACTER_SETS.iter().find(|(set, _)| *set == number);
                    font.encoding = set.map(|(_, page)| code_page(*page));
                }
                RtfToken::Word("cpg", Some(number)) => font.encoding = u16::try_from(number).ok().map(code_page),
                RtfToken::Bytes(name) => {
                    font.signs =
                        font.signs.or(SymbolFont::named(String::from_utf8_lossy(name).trim_end_matches([';', ' '])));
                }
                _ => {}
            }
        }
    }

    pub fn add_colours(&mut self, table: Lexer<'_>) {
        let is_white = |colour| ["red", "green", "blue"].iter().all(|part| Lexer(colour).value_of(part) == Some(255));
        self.whites = table.0.split(|byte| *byte == b';').map(is_white).collect();
    }

    /// A paragraph repeats the formats of its style, so only the style's role matters.
    pub fn add_styles(&mut self, table: Lexer<'_>) {
        for style in table.groups() {
            let name = self.text_of(style.clone());
            let by_level = style.value_of("outlinelevel").and_then(heading_of_level);
            let role = Role::of_style(name.split([';', ',']).next().unwrap_or_default()).or(by_level);
            self.roles.extend(style.value_of("s").zip(role));
        }
    }

    pub fn add_lists(&mut self, table: Lexer<'_>) {
        for entry in table.groups().take(u16::MAX.into()) {
            let mut list = CodedList::default();
            list.definition = entry.value_of("listid").unwrap_or_default().cast_unsigned();
            list.indent = entry.value_of("li").unwrap_or_default();
            for (index, level) in entry.groups_named("listlevel").take(LEVELS).enumerate() {
                list.set_level(index, &self.level(&level, index));
            }
            self.definitions.insert(list.definition, list);
        }
    }

    fn level(&self, level: &Lexer<'_>, index: usize) -> CodedLevel {
        let is_on = |word| level.value_of(word).is_some_and(|value| value != 0);
        // Its first character is its length.
        let written = level.clone().groups_named("leveltext").next().map(|text| self.text_of(text));
        let pattern = written.map(|text| text.trim_end_matches(';').chars().skip(1).collect());
        CodedLevel {
            numerals: level.value_of("levelnfc").unwrap_or_default() as u8,
            start: level.value_of("levelstartat").unwrap_or(1).unsigned_abs(),
            pattern: pattern.unwrap_or_else(|| format!("{}.", char::from(index as u8))),
            is_legal: is_on("levellegal"),
            never_restarts: is_on("levelnorestart"),
        }
    }

    pub fn add_list_uses(&mut self, table: Lexer<'_>) {
        for entry in table.groups().take(u16::MAX.into()) {
            let definition = entry.value_of("listid").and_then(|id| self.definitions.get(&id.cast_unsigned()));
            let number = entry.value_of("ls").and_then(|number| u16::try_from(number).ok());
            let Some((number, mut list)) = number.zip(definition.cloned()) else { continue };
            for (index, change) in entry.groups_named("lfolevel").enumerate() {
                if let Some(start) = change.value_of("listoverridestartat").and(change.value_of("levelstartat")) {
                    list.restart(index, start.unsigned_abs());
                }
            }
            self.lists.uses.insert(number, list);
        }
    }

    pub fn add_properties(&mut self, info: Lexer<'_>) {
        let group = |name| info.clone().groups_named(name).next();
        let text = |name| group(name).map(|text| self.text_of(text));
        let time = |name| {
            let [year, month, day] = ["yr", "mo", "dy"].map(|part| group(name)?.value_of(part));
            Some(format!("{:04}-{:02}-{:02}", year?, month?, day?))
        };
        self.stated =
            Stated { title: text("title"), author: text("author"), created: time("creatim"), modified: time("revtim") };
    }
}

/// The levels count from 0, and 9 is ordinary text.
pub fn heading_of_level(level: i32) -> Option<Role> {
    (0..9).contains(&level).then(|| Role::heading(level as u8 + 1))
}
