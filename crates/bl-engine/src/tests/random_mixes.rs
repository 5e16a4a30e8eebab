//! The promise itself, over random mixes of sources, faults and repeated searches. Each report is judged by what
//! the sources really did, and not by its own rows.

use std::collections::HashSet;
use std::time::Duration;

use bl_types::{Outcome, Report, Status};
use fastrand::Rng;
use tokio::time::sleep;

use super::world::Act::{self, *};
use super::world::{Sent, World};

#[rustfmt::skip]
const ACTS: [Act; 20] = [
    Results(5), SlowResults(1, 2500), Nothing, Nothing, Nothing, SlowNothing(2000), Decoy, Captcha, Nonsense, ErrorCode,
    Act::Status(401), Act::Status(402), Act::Status(429), Act::Status(500), Act::Status(503), Busy(1), Busy(600), Hang,
    Offline, Dark,
];
const GENERAL: [&str; 4] = ["a", "b", "bing", "bing2"];
const SPECIALIST: &str = "wiki";

fn random_world(random: &mut Rng) -> (World, Vec<&'static str>) {
    let mut names = random.choose_multiple(GENERAL, random.clone().usize(1..=GENERAL.len()));
    random.shuffle(&mut names);
    if random.bool() {
        names.push(SPECIALIST);
    }
    let mut sources = Vec::new();
    for name in &names {
        let usual = random.choice(["", "", "rate = 0.01", "paid = true"]).unwrap();
        sources.push((*name, if *name == SPECIALIST { "specialist = true" } else { usual }, &[Nothing][..]));
    }
    let route = format!("[[route]]\nname = 'sea'\nwords = ['tide']\nsources = ['{SPECIALIST}']");
    (World::new(if names.contains(&SPECIALIST) { &route } else { "" }, &sources), names)
}

fn judge(report: &Report, sent: &[Sent], names: &[&str]) -> Result<(), &'static str> {
    let is_trusted = |name: &str| matches!(name, "a" | "b");
    let last_act = |name: &str| sent.iter().rfind(|sent| sent.source == name).map(|sent| sent.act);
    let said_none = |name: &&str| matches!(last_act(name), Some(Nothing | SlowNothing(_)));
    // An API ranks by meaning, so its rows count even if they share no word with the query.
    let gave_results = |name: &&str| match last_act(name) {
        Some(Results(_) | SlowResults(..)) => true,
        Some(Decoy) => is_trusted(name),
        _ => false,
    };
    let is_true_none = names.iter().any(|name| said_none(name) && is_trusted(name)) || names.iter().all(said_none);
    let nothing_was_reached = !sent.is_empty() && sent.iter().all(|sent| sent.act == Offline);
    match report.outcome {
        _ if (report.status == Status::Ok) != report.outcome.is_ok() => Err("its status belies its outcome"),
        Outcome::Results if !report.cached && !names.iter().any(gave_results) => Err("no source gave results"),
        Outcome::NoResults if !is_true_none => Err("no source that counts said none"),
        outcome if nothing_was_reached && outcome != Outcome::Network => Err("nothing was reached"),
        _ if report.elapsed_ms > 10_010 => Err("it overran its timeout"),
        _ => Ok(()),
    }
}

#[tokio::test(start_paused = true)]
async fn no_mix_of_faults_passes_for_success_or_hides_an_outage() {
    let mut outcomes = HashSet::new();
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let (world, names) = random_world(&mut random);
        let mut has_had_results = false;
        for _ in 0..12 {
            let is_offline = random.u8(..5) == 0;
            for name in &names {
                let acts = [(); 2].map(|()| if is_offline { Offline } else { random.choice(ACTS).unwrap() });
                world.script(name, &acts);
            }
            let report = world.search(random.choice(["", "retries=0", "timeout=2", "wait=all"]).unwrap()).await;
            let sent = world.take_sent();
            assert_eq!(judge(&report, &sent, &names), Ok(()), "seed {seed}: {names:?} {sent:#?} {report:#?}");
            assert!(has_had_results || !report.cached, "seed {seed}");
            has_had_results |= report.outcome == Outcome::Results;
            outcomes.insert(report.outcome);
            sleep(Duration::from_secs(random.choice([0, 1, 90, 400, 4000]).unwrap())).await;
        }
    }
    assert_eq!(outcomes.len(), 12, "the mixes reach every outcome but invalid_request: {outcomes:?}");
}
