//! Searches that wait for their sources, as a batch runs them.

use std::time::Duration;

use bl_request::input::Search;
use bl_types::Outcome;

use super::world::Act::*;
use super::world::{QUERY, World};
use crate::{RunMode, Searched};

async fn batch(world: &World, lines: usize) -> Vec<Searched> {
    let mode = RunMode { waits_for_sources: true, one_source_at_a_time: true, ..RunMode::default() };
    let mut all = Vec::new();
    for line in 0..lines {
        all.push(world.engine.search(&Search::new(format!("{QUERY} {line}")), &mode).await);
    }
    all
}

#[tokio::test(start_paused = true)]
async fn it_waits_for_its_good_source_whatever_the_other_does() {
    for (name, other) in [("down", Status(500)), ("down", Offline), ("bing", Nothing), ("bing", Decoy)] {
        let good = [Results(1), Busy(30), Results(1), Status(429), Status(429), Status(429), Results(1)];
        let world = World::new("", &[("good", "", &good), (name, "", &[other])]);
        assert!(batch(&world, 9).await.iter().all(|line| line.report.outcome == Outcome::Results), "{other:?}");
        assert_eq!(world.engine.stats(Duration::from_secs(3600)).all.searches, 9);
    }
}

#[tokio::test(start_paused = true)]
async fn it_does_not_wait_for_long_nor_for_ever() {
    let world = World::new("", &[("a", "", &[Busy(3600)]), ("bing", "", &[Nothing])]);
    for line in batch(&world, 2).await {
        assert_eq!(line.report.outcome, Outcome::RateLimited);
        assert!(line.source_back_in.unwrap() > Duration::from_secs(3500));
    }
    let world = World::new("", &[("a", "", &[Busy(30)])]);
    assert_eq!(batch(&world, 1).await[0].report.outcome, Outcome::RateLimited);
    assert_eq!(world.take_sent().len(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_refused_key_is_not_sent_again() {
    let keyed = ("a", "key_env = 'KEY'\nheaders.X-Key = '{key}'", &[Status(401)][..]);
    let world = World::new("", &[keyed, ("b", "", &[Results(1), Results(1), Status(500)])]);
    let outcomes: Vec<_> = batch(&world, 3).await.iter().map(|line| line.report.outcome).collect();
    assert_eq!(outcomes, [Outcome::Results, Outcome::Results, Outcome::Auth]);
    assert_eq!(world.take_asked(), ["a", "b", "b", "b"]);
}

#[tokio::test(start_paused = true)]
async fn a_refusal_that_may_be_of_one_query_is_believed_only_the_third_time_in_a_row() {
    let acts = [Status(403), Status(403), Results(1), Status(403)];
    let world = World::new("", &[("a", "key_env = 'KEY'\nheaders.X-Key = '{key}'", &acts)]);
    assert_eq!(batch(&world, 20).await[2].report.outcome, Outcome::Results);
    assert_eq!(world.take_sent().len(), 6);
}

#[tokio::test(start_paused = true)]
async fn it_waits_out_an_outage_that_names_its_end() {
    let world = World::new("", &[("a", "", &[Down(20), Results(1)])]);
    assert_eq!(batch(&world, 1).await[0].report.outcome, Outcome::Results);
}
