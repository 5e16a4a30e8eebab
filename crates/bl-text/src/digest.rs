//! Names for stored things, the same in every release, that do not show what they were made from.

use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher13};

pub fn of<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    format!("{:032x}", number(parts))
}

pub fn number<'a>(parts: impl IntoIterator<Item = &'a str>) -> u128 {
    let mut hasher = SipHasher13::new();
    for part in parts {
        hasher.write(part.as_bytes());
        // No text holds this byte, so parts cannot run together.
        hasher.write(&[0xff]);
    }
    hasher.finish128().as_u128()
}
