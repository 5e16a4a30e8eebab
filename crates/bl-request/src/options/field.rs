//! The types in which options are stored, and their way from text and back.

use std::time::Duration;

use bl_text::decode;
use bl_types::ExitCodes;

use crate::filters::{Day, Lang, Period, Region, Since, Site, Start};
use crate::values::{Expected, add_once, position_in, seconds, whole};

/// When a search returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Shortly after it has enough results.
    #[default]
    Enough,
    /// When every source that it started has ended.
    All,
}

/// What a fetch gives of a page, in place of its text from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Its headings.
    Outline,
    /// All its links.
    Links,
    /// Its text from the address's `#fragment` on.
    Section,
    /// Its main text, its comments and all else that a reader sees, with offsets of its own.
    Full,
    /// The picture that it is, or the page of a PDF that `#page=N` names.
    Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Json,
    Brief,
}

/// The standard name of a text encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodingName(pub &'static str);

impl EncodingName {
    fn parse(label: &str) -> Result<Self, Expected> {
        let name = decode::encoding_name(label);
        name.map(Self).ok_or_else(|| Expected("an encoding such as gbk, big5, shift_jis or windows-1252".into()))
    }
}

/// An enum that an option chooses from. The two lists are in the same order.
pub(super) trait Choice: Copy + PartialEq + 'static {
    const NAMES: &[&str];
    const ALL: &[Self];
}

impl Choice for Wait {
    const NAMES: &[&str] = &["enough", "all"];
    const ALL: &[Self] = &[Self::Enough, Self::All];
}

impl Choice for View {
    const NAMES: &[&str] = &["outline", "links", "section", "full", "image"];
    const ALL: &[Self] = &[Self::Outline, Self::Links, Self::Section, Self::Full, Self::Image];
}

impl Choice for Format {
    const NAMES: &[&str] = &["markdown", "json", "brief"];
    const ALL: &[Self] = &[Self::Markdown, Self::Json, Self::Brief];
}

impl Choice for Since {
    const NAMES: &[&str] = &Period::NAMES;
    const ALL: &[Self] = &[Self::Day, Self::Week, Self::Month, Self::Year];
}

impl Choice for ExitCodes {
    const NAMES: &[&str] = &ExitCodes::NAMES;
    const ALL: &[Self] = &[Self::Default, Self::ByLayer, Self::Grep];
}

/// A field of `Settings`: one value, an optional one, or a list.
pub(super) trait Field {
    /// Replaces the value, or adds to a list.
    fn set(&mut self, text: &str) -> Result<(), Expected>;

    fn texts(&self) -> Vec<String>;
}

impl<T: FromText + ToText> Field for T {
    fn set(&mut self, text: &str) -> Result<(), Expected> {
        *self = T::from_text(text)?;
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        vec![self.to_text()]
    }
}

impl<T: FromText + ToText> Field for Option<T> {
    fn set(&mut self, text: &str) -> Result<(), Expected> {
        *self = Some(T::from_text(text)?);
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_text).collect()
    }
}

impl<T: FromText + ToText + PartialEq> Field for Vec<T> {
    fn set(&mut self, text: &str) -> Result<(), Expected> {
        add_once(self, T::from_text(text)?);
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_text).collect()
    }
}

pub(super) trait FromText: Sized {
    fn from_text(text: &str) -> Result<Self, Expected>;
}

/// Values that differ must have different texts, as the cache key is made of these.
pub(crate) trait ToText {
    fn to_text(&self) -> String;
}

impl<T: Choice> FromText for T {
    fn from_text(text: &str) -> Result<Self, Expected> {
        Ok(T::ALL[position_in(text, T::NAMES)?])
    }
}

impl<T: Choice> ToText for T {
    fn to_text(&self) -> String {
        T::NAMES.iter().zip(T::ALL).filter(|(_, value)| *value == self).map(|(name, _)| *name).collect()
    }
}

/// Each row is a type, its way from text, and its way back.
macro_rules! texts {
    ($($stored:ty: $from_text:expr, $to_text:expr;)*) => {$(
        impl FromText for $stored {
            fn from_text(text: &str) -> Result<Self, Expected> {
                $from_text(text)
            }
        }

        impl ToText for $stored {
            fn to_text(&self) -> String {
                $to_text(self)
            }
        }
    )*};
}

texts! {
    usize: |text| whole(text, 0..=usize::MAX), usize::to_string;
    bool: |text| Ok(text == "true"), bool::to_string;
    Duration: |text| seconds(text, 0.0..=f64::from(u32::MAX)), |time: &Duration| time.as_secs_f64().to_string();
    String: |text: &str| Ok(text.to_owned()), String::clone;
    Lang: Lang::parse, Lang::exact_tag;
    Region: Region::parse, Region::lower;
    Site: Site::parse, Site::to_string;
    Start: Start::parse, |start: &Start| start.text();
    Day: Day::parse, |day: &Day| day.iso();
    EncodingName: EncodingName::parse, |name: &EncodingName| name.0.to_owned();
}

impl ToText for &str {
    fn to_text(&self) -> String {
        (*self).to_owned()
    }
}
