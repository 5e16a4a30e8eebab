//! What follows from who reads the reply. No caller gives these as options.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReplyShape {
    /// It is printed as `brief`, where a mark stands before each passage.
    pub has_marks: bool,
    /// A model gave no budget, so `max_chars` is only a ceiling.
    pub stops_at_the_answer: bool,
}
