//! Retries, reserves, early return and the user's money.

use std::time::Duration;

use bl_types::{Outcome, SourceOutcome};

use super::world::Act::*;
use super::world::{World, ends, row, warnings};

const WITH_KEY: &str = "key_env = 'KEY'\nheaders.X-Key = '{key}'";
const PAID: &str = "paid = true";

#[tokio::test(start_paused = true)]
async fn only_passing_faults_are_retried() {
    for (first, attempts) in [
        (Offline, 2),
        (Hang, 2),
        (Status(503), 2),
        (Status(429), 2),
        (Status(402), 1),
        (Busy(60), 1),
        (Captcha, 1),
        (Status(500), 1),
        (Status(401), 1),
    ] {
        let report = World::new("", &[("a", "", &[first, Results(1)])]).search("").await;
        assert_eq!((row(&report, "a").attempts, report.outcome.is_ok()), (attempts, attempts == 2), "{first:?}");
    }
    let report = World::new("", &[("a", "", &[Status(503)])]).search("retries=3").await;
    assert_eq!(row(&ends(report, Outcome::HttpError), "a").attempts, 4);
}

#[tokio::test(start_paused = true)]
async fn retry_after_is_obeyed_or_reported() {
    let world = World::new("", &[("a", "", &[Busy(2), Results(1), Busy(60)])]);
    let _ = ends(world.search("").await, Outcome::Results);
    let sent = world.take_sent();
    assert!(sent[1].at - sent[0].at >= Duration::from_secs(2));
    let report = ends(world.search("no_cache=true").await, Outcome::RateLimited);
    assert_eq!(report.error.unwrap().retry_after_s, Some(60));
}

#[tokio::test(start_paused = true)]
async fn a_flag_beats_a_sources_own_timeout() {
    let world = World::new("", &[("a", "timeout = 0.2", &[SlowResults(1, 600)])]);
    let _ = ends(world.search("").await, Outcome::Timeout);
    let _ = ends(world.search("source_timeout=8").await, Outcome::Results);
}

#[tokio::test(start_paused = true)]
async fn a_slow_source_is_cancelled_after_the_grace_or_the_top_up_which_is_no_failure() {
    for (count, waited_ms) in [(5, 200), (1, 1000)] {
        let report = World::new("", &[("a", "", &[Hang]), ("b", "", &[Results(count)])]).search("").await;
        assert_eq!((row(&report, "a").outcome, report.partial), (SourceOutcome::Cancelled, false));
        assert!((waited_ms..waited_ms + 20).contains(&report.elapsed_ms), "{}", report.elapsed_ms);
    }
}

#[tokio::test(start_paused = true)]
async fn a_reserve_starts_only_when_the_first_source_gives_cause() {
    for (name, first, starts_after_ms) in [
        ("a", Results(1), None),
        ("a", Nothing, None),
        ("bing", Nothing, Some(10)),
        ("a", Status(500), Some(10)),
        ("a", Dark, Some(500)),
        ("a", Hang, Some(1500)),
    ] {
        let world = World::new("fanout = 1", &[(name, "", &[first]), ("reserve", "", &[Results(5)])]);
        let _ = world.search("").await;
        let sent = world.take_sent();
        let reserve = sent.iter().find(|sent| sent.source == "reserve");
        assert_eq!(
            reserve.map(|reserve| (reserve.at - sent[0].at).as_millis() / 10 * 10),
            starts_after_ms,
            "{first:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_query_stays_with_the_users_own_source_if_that_answers() {
    let own = ("intranet", "", &[SlowResults(5, 300)][..]);
    for (next, asked) in [("bing", &["intranet"][..]), ("wiki", &["intranet", "wiki"])] {
        let world = World::new("", &[own, (next, "", &[Results(5)])]);
        let _ = ends(world.search("").await, Outcome::Results);
        assert_eq!(world.take_asked(), asked);
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_paid_source_waits_until_the_first_has_ended_without_results() {
    for (first, table, asked) in [
        (SlowResults(1, 2000), PAID, &["a"][..]),
        (Status(500), PAID, &["a", "b"]),
        (SlowResults(1, 2000), WITH_KEY, &["a", "b"]),
    ] {
        let world = World::new("fanout = 2", &[("a", table, &[first]), ("b", table, &[Results(5)])]);
        let _ = ends(world.search("").await, Outcome::Results);
        assert_eq!(world.take_asked(), asked);
    }
}

#[tokio::test(start_paused = true)]
async fn a_paid_specialist_that_is_passed_over_gets_a_warning() {
    let route = "[[route]]\nname = 'sea'\nwords = ['tide']\nsources = ['wiki']";
    let world =
        World::new(route, &[("a", PAID, &[Results(5)]), ("wiki", "paid = true\nspecialist = true", &[Nothing])]);
    let report = ends(world.search("").await, Outcome::Results);
    assert_eq!((row(&report, "wiki").outcome, warnings(&report)), (SourceOutcome::Skipped, vec!["source_skipped"]));
}

#[tokio::test(start_paused = true)]
async fn an_untrusted_none_does_not_speak_for_a_reserve_that_time_ran_out_for() {
    let world = World::new("fanout = 1", &[("bing", "", &[SlowNothing(1000)]), ("a", "", &[Results(5)])]);
    let _ = ends(world.search("timeout=1").await, Outcome::Timeout);
}
