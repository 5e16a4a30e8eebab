//! What is missing from a document's text, in the words of its warnings.

use std::collections::BTreeMap;

use bl_text::plain::excerpt;
use bl_types::{Failure, PageCause};

/// Each gap is a warning, and a reply must not be all warnings.
const MAX_GAPS: usize = 50;
/// A gap may quote a name from the file.
const MAX_GAP_CHARS: usize = 300;
const MAX_NAMED_SLIDES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlideLoss {
    Hidden,
    OnlyPictures,
}

#[derive(Default)]
pub struct Losses {
    gaps: Vec<String>,
    has_more: bool,
    slides: BTreeMap<SlideLoss, Vec<usize>>,
    pub first_damage: Option<Failure>,
}

impl Losses {
    pub fn add(&mut self, gap: String) {
        let gap = excerpt(&gap, MAX_GAP_CHARS);
        if self.gaps.contains(&gap) {
            return;
        }
        if self.gaps.len() < MAX_GAPS {
            self.gaps.push(gap);
        } else {
            self.has_more = true;
        }
    }

    pub fn add_slide(&mut self, loss: SlideLoss, number: usize) {
        self.slides.entry(loss).or_default().push(number);
    }

    /// If the outcome is a damage, `what` is named as a gap. Other failures pass.
    pub fn unless_damaged<T>(&mut self, what: &str, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match outcome {
            Err(failure) if failure.page_cause == Some(PageCause::Damaged) => {
                self.add(format!("{what} cannot be read: {}", failure.reason));
                self.first_damage.get_or_insert(failure);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    pub fn into_gaps(mut self) -> Vec<String> {
        if self.has_more {
            self.gaps.push(format!("more is missing than these {MAX_GAPS} warnings name"));
        }
        for (loss, numbers) in self.slides {
            let slides = listed(&numbers);
            self.gaps.push(match (loss, numbers.len()) {
                (SlideLoss::Hidden, 1) => format!("slide {slides} is hidden, and is left out"),
                (SlideLoss::Hidden, _) => format!("slides {slides} are hidden, and are left out"),
                (SlideLoss::OnlyPictures, 1) => format!("slide {slides} has only pictures, which are not read"),
                (SlideLoss::OnlyPictures, _) => format!("slides {slides} have only pictures, which are not read"),
            });
        }
        self.gaps
    }
}

fn listed(numbers: &[usize]) -> String {
    let named: Vec<_> = numbers.iter().take(MAX_NAMED_SLIDES).map(usize::to_string).collect();
    match numbers.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
