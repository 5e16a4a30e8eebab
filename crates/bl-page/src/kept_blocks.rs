//! Finds which of a page's blocks an extractor has kept, from the text that it wrote.

use std::collections::HashMap;
use std::ops::Range;

use crate::outline::{Block, letters};

/// A long block is recognised by samples of this many bytes.
const SAMPLE_BYTES: usize = 16;
/// A shorter block is looked for only this near to the block before it.
const NEAR_BYTES: usize = 1000;

/// For each block, whether `extract` holds it.
pub fn kept_by(extract: &str, blocks: &[Block]) -> Vec<bool> {
    let extract: String = letters(extract).collect();
    let mut places = places_of_long_blocks(extract.as_bytes(), blocks);
    let mut kept: Vec<_> = places.iter().map(Option::is_some).collect();
    // The end of the extract closes the last gap, as one more block would.
    places.push(Some(extract.len()..extract.len()));

    // A short block such as "Home" is found anywhere, so it counts only in the gap that its neighbours leave.
    let mut gap_start = 0;
    let mut next_block = 0;
    for (index, place) in places.into_iter().enumerate() {
        let Some(place) = place else { continue };
        let gap = extract.ceil_char_boundary(gap_start)..extract.floor_char_boundary(place.start);
        let gap = extract.get(gap).unwrap_or_default();
        let between = next_block..index;
        // Before the first long block lies all of the page's menu, so there the match runs backwards.
        if next_block == 0 {
            keep_short_backwards(gap, &blocks[between.clone()], &mut kept[between]);
        } else {
            keep_short_forwards(gap, &blocks[between.clone()], &mut kept[between]);
        }
        gap_start = place.end;
        next_block = index + 1;
    }
    kept
}

fn is_short(block: &Block) -> bool {
    (1..SAMPLE_BYTES).contains(&block.letters.len())
}

fn keep_short_backwards(mut gap: &str, blocks: &[Block], kept: &mut [bool]) {
    for (index, block) in blocks.iter().enumerate().rev() {
        if is_short(block)
            && let Some(rest) = gap.strip_suffix(&block.letters)
        {
            kept[index] = true;
            gap = rest;
        }
    }
}

fn keep_short_forwards(mut gap: &str, blocks: &[Block], kept: &mut [bool]) {
    for (index, block) in blocks.iter().enumerate() {
        if is_short(block)
            && let Some(rest) = after(gap, &block.letters)
        {
            kept[index] = true;
            gap = rest;
        }
    }
}

/// The rest of `gap`, if `wanted` is at its start, or is distinctive and near it.
fn after<'a>(gap: &'a str, wanted: &str) -> Option<&'a str> {
    let limit = if wanted.len() >= 6 { NEAR_BYTES } else { wanted.len() };
    let at = gap[..gap.floor_char_boundary(limit)].find(wanted)?;
    Some(&gap[at + wanted.len()..])
}

/// A block is there if its middle is, and its start or its end.
fn places_of_long_blocks(extract: &[u8], blocks: &[Block]) -> Vec<Option<Range<usize>>> {
    let found = find_samples(extract, blocks);
    let mut places = vec![None; blocks.len()];
    let mut previous_end = 0;
    for (index, block) in blocks.iter().enumerate() {
        let Some([first, middle, last]) = sample_offsets(block) else { continue };
        let places_of = |offset: usize| &found[sample(block, offset)];
        let middles = places_of(middle);
        if middles.is_empty() || places_of(first).is_empty() && places_of(last).is_empty() {
            continue;
        }
        // Text that is repeated is taken at its first place after the previous block, else at its last.
        let next = middles.partition_point(|at| *at < previous_end + middle);
        let start = middles[next.min(middles.len() - 1)].saturating_sub(middle);
        previous_end = start + block.letters.len();
        places[index] = Some(start..previous_end);
    }
    places
}

/// Every place in `extract` of each block's samples, in one pass.
fn find_samples<'a>(extract: &[u8], blocks: &'a [Block]) -> HashMap<&'a [u8], Vec<usize>> {
    let mut found = HashMap::new();
    for block in blocks {
        let Some(offsets) = sample_offsets(block) else { continue };
        for offset in offsets {
            found.insert(sample(block, offset), Vec::new());
        }
    }
    for (at, window) in extract.windows(SAMPLE_BYTES).enumerate() {
        if let Some(places) = found.get_mut(window) {
            places.push(at);
        }
    }
    found
}

/// Its start, its middle and its end. `None` if it is shorter than a sample.
fn sample_offsets(block: &Block) -> Option<[usize; 3]> {
    let last = block.letters.len().checked_sub(SAMPLE_BYTES)?;
    Some([0, last / 2, last])
}

fn sample(block: &Block, offset: usize) -> &[u8] {
    &block.letters.as_bytes()[offset..offset + SAMPLE_BYTES]
}
