//! What OCR needs of the program that does it.

use std::time::Duration;

use bl_types::Failure;

/// Each `picture` is a PGM file. No call outlasts [`Recogniser::time_left`].
pub trait Recogniser: Send + Sync {
    /// Fails if no picture could be read, as when the program is missing.
    fn check(&self) -> Result<(), Failure>;

    /// Its words, with their places and confidence, as Tesseract's table of tab-separated values.
    fn words_in(&self, picture: &[u8]) -> Result<String, Failure>;

    /// The degrees by which to turn it clockwise for its text to be upright, if that can be told.
    fn turn_for(&self, picture: &[u8]) -> Option<u16>;

    /// Those in which it has read, as "eng+chi_sim".
    fn languages(&self) -> String;

    /// How many pictures it may be given at once.
    fn threads(&self) -> usize;

    fn time_left(&self) -> Duration;
}
