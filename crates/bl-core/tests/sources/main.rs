//! Holds every source to the common rules, and to the constructed replies in `fixtures/`.

mod fixture;
mod rules;
mod trial;
