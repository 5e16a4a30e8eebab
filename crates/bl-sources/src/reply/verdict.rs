//! What the parser makes of one reply.

use std::ops::Deref;
use std::time::Duration;

use bl_text::dates::Published;
use bl_text::links::Link;
use bl_types::{Failure, Outcome, Warning};

#[derive(Clone, Debug)]
pub struct Hit {
    pub link: Link,
    pub title: String,
    pub snippet: String,
    pub published: Option<Published>,
    /// The share of the query's terms that it holds.
    pub coverage: f64,
}

/// At least one hit, so that an empty success cannot be written.
#[derive(Clone, Debug)]
pub struct Hits(Vec<Hit>);

impl Hits {
    pub fn new(hits: Vec<Hit>) -> Option<Self> {
        (!hits.is_empty()).then_some(Self(hits))
    }
}

impl Deref for Hits {
    type Target = [Hit];

    fn deref(&self) -> &[Hit] {
        &self.0
    }
}

#[derive(Clone)]
pub enum Verdict {
    Results(Hits),
    Nothing,
    /// A "none" in a form that the source also sends when it fails.
    PerhapsNothing,
    Failed(Failure),
}

impl Verdict {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed(failure) => Some(failure),
            Self::Results(_) | Self::Nothing | Self::PerhapsNothing => None,
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Results(_) => Outcome::Results,
            Self::Nothing | Self::PerhapsNothing => Outcome::NoResults,
            Self::Failed(failure) => failure.outcome,
        }
    }
}

pub struct Parsed {
    pub verdict: Verdict,
    pub warnings: Vec<Warning>,
    pub dropped: usize,
    pub text_chars: usize,
    /// How long the source asked to be left alone, although it answered.
    pub pause: Option<Duration>,
}

impl From<Verdict> for Parsed {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, warnings: Vec::new(), dropped: 0, text_chars: 0, pause: None }
    }
}

impl From<Failure> for Parsed {
    fn from(failure: Failure) -> Self {
        Verdict::Failed(failure).into()
    }
}
