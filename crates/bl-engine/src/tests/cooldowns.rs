//! What one search leaves for the next.

use std::time::Duration;

use bl_types::Outcome;
use tokio::time::sleep;

use super::world::Act::*;
use super::world::{World, ends, row};

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test(start_paused = true)]
async fn a_source_that_cannot_be_asked_has_not_said_none() {
    for (table, first) in [("", Busy(120)), ("rate = 0.001", Status(500))] {
        let world = World::new("", &[("api", table, &[first]), ("bing", "rate = 0", &[Nothing])]);
        assert!(!world.search("").await.outcome.is_ok());
        let report = ends(world.search("").await, Outcome::RateLimited);
        assert_eq!(row(&report, "api").attempts, 0);
        assert!(report.advice.unwrap().contains("bl sources reset"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_source_that_cannot_be_asked_neither_hides_an_outage_nor_makes_results_partial() {
    for (table, first) in [("", Status(402)), ("rate = 0.001", Nothing)] {
        let world = World::new("", &[("a", table, &[first]), ("b", "", &[Offline, Results(1)])]);
        let _ = world.search("source=a").await;
        let _ = ends(world.search("retries=0").await, Outcome::Network);
        assert!(!ends(world.search("").await, Outcome::Results).partial);
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_request_that_reaches_its_source_spends_its_allowance() {
    let world = World::new("", &[("exa", "", &[Offline])]);
    for _ in 0..60 {
        let _ = ends(world.search("").await, Outcome::Network);
    }
    world.script("exa", &[Status(500)]);
    for _ in 0..50 {
        let _ = ends(world.search("").await, Outcome::HttpError);
    }
    assert_eq!(row(&ends(world.search("").await, Outcome::RateLimited), "exa").attempts, 0);
}

#[tokio::test(start_paused = true)]
async fn no_cooldown_is_over_a_day() {
    for wait in [40 * 86_400, 9_000_000_000] {
        let world = World::new("", &[("a", "", &[Busy(wait), Results(1)])]);
        let _ = world.search("").await;
        sleep(23 * HOUR).await;
        let _ = ends(world.search("").await, Outcome::RateLimited);
        sleep(HOUR).await;
        let _ = ends(world.search("").await, Outcome::Results);
    }
}

#[tokio::test(start_paused = true)]
async fn history_is_forgotten_only_by_a_clock_that_searches_have_borne_out() {
    let world = World::new("", &[("a", "", &[Nothing])]);
    let state = || rusqlite::Connection::open(world.folder.path().join("state.sqlite")).unwrap();
    let rows_after = async |searches| {
        for _ in 0..searches {
            let _ = world.search("").await;
        }
        state().query_row("SELECT count(*) FROM history", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    assert_eq!(rows_after(5).await, 5);
    state().execute("UPDATE history SET noted = noted + 3e13", []).unwrap();
    assert_eq!(rows_after(5).await, 10, "the clock is a year slow");
    sleep(40 * 24 * HOUR).await;
    assert_eq!(rows_after(5).await, 15, "the clock has jumped, or the user has been away");
    sleep(2 * HOUR).await;
    assert_eq!(rows_after(1).await, 11, "only the five from 40 days ago go");
    assert_eq!(world.engine.stats(60 * 24 * HOUR).all.searches, 6);
}
