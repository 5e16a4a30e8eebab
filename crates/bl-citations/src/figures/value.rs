//! What a figure says.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FigureValue {
    /// `size` has the bits of an `f64`, whose order is that of the numbers.
    Number {
        is_negative: bool,
        size: u64,
    },
    Date {
        year: Option<u16>,
        month: u16,
        day: Option<u16>,
    },
    Time {
        hour: u16,
        minute: u16,
    },
    /// Digits that have no value, or too many for one: a version, or a serial number.
    Digits(String),
}

impl FigureValue {
    pub fn number(value: impl Into<f64>) -> Self {
        let value: f64 = value.into();
        Self::Number { is_negative: value < 0.0, size: value.abs().to_bits() }
    }
}

pub struct WrittenFigure {
    pub bytes: Range<usize>,
    pub value: FigureValue,
    /// What a page that has it surely has too, such as the year of a date.
    pub implied: Vec<FigureValue>,
    /// What it may also mean.
    pub possible: Vec<FigureValue>,
    /// What its last digit is worth, if it may have been rounded to that.
    pub rounded_to: Option<f64>,
    /// It is part of a name or a mark, as in `IPv6` and `[3]`.
    pub is_in_a_name: bool,
}

impl WrittenFigure {
    pub fn new(bytes: Range<usize>, value: FigureValue) -> Self {
        Self { bytes, value, implied: Vec::new(), possible: Vec::new(), rounded_to: None, is_in_a_name: false }
    }
}
