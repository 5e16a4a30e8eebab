//! When a page was published and last changed: by its metadata, its byline or its address. A date anywhere else, in
//! its text, its comments or its code, may be any date.

mod declared;
mod labels;
mod months;
mod shown;
mod written;

use bl_text::dates::Published;
use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use self::declared::{CREATED, DateReader, MODIFIED, PUBLISHED};
use self::written::DayOrder;
use super::byline::Byline;
use super::page::ReadPage;

/// The zones that are furthest behind UTC and ahead of it.
const FARTHEST_ZONES: [Offset; 2] = [Offset::constant(-10), Offset::constant(13)];

pub struct Dates {
    pub published: Option<Published>,
    pub modified: Option<Published>,
}

pub fn of(page: &ReadPage<'_>, byline: &Byline, language: Option<&str>, now: Timestamp) -> Dates {
    let reader = DateReader { order: DayOrder::of(language), now };
    let tomorrow = Offset::UTC.to_datetime(now).saturating_add(SignedDuration::from_hours(24)).date();
    let has_come = |date: &Published| date.date() <= tomorrow;
    let shown = shown::of(page, byline, reader);

    let mut published = reader.declared(page, &PUBLISHED, &byline.headline);
    match (published.first(), shown.published.filter(has_come)) {
        // A site that is moved or rebuilt gives all its pages that day in their metadata.
        (Some(declared), Some(shown)) if day_after(shown.date()) < declared.date() => published = vec![shown],
        (None, Some(shown)) if page.is_front_page() || shown::is_of_a_list(shown, page, byline, reader) => {}
        (_, shown) => published.extend(shown),
    }
    published.extend(page.addresses.iter().filter_map(declared::in_address).map(Published::Day).find(has_come));
    published.extend(reader.declared(page, &CREATED, &byline.headline));
    let published = first_in_its_own_zone(&published);

    let mut modified = reader.declared(page, &MODIFIED, &byline.headline);
    modified.extend(shown.modified.filter(has_come));
    let is_possible = |date: &Published| published.is_none_or(|first| day_after(date.date()) >= first.date());
    modified.retain(is_possible);
    Dates { published, modified: first_in_its_own_zone(&modified) }
}

/// Metadata often has UTC, where it may be another day than the one that the page's readers see. The other dates
/// then tell the zone, or at least the day.
fn first_in_its_own_zone(dates: &[Published]) -> Option<Published> {
    let (first, others) = dates.split_first()?;
    let Published::Exact(time, Offset::UTC) = *first else { return Some(*first) };
    let instant = Offset::UTC.to_timestamp(time).ok()?;
    let is_the_same_in_a_zone = |other: &&Published| match **other {
        Published::Exact(time, offset) => offset != Offset::UTC && offset.to_timestamp(time).ok() == Some(instant),
        _ => false,
    };
    let possible_days = FARTHEST_ZONES.map(|zone| zone.to_datetime(instant).date());
    let shown_day = others.iter().find(|other| !matches!(other, Published::Exact(..)));
    let is_another_day = |day: &&Published| day.date() != first.date() && possible_days.contains(&day.date());
    Some(*others.iter().find(is_the_same_in_a_zone).or(shown_day.filter(is_another_day)).unwrap_or(first))
}

fn day_after(date: Date) -> Date {
    date.tomorrow().unwrap_or(date)
}
