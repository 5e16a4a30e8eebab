//! `--ocr`, with the real `tesseract` and with a script that stands in for it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use image::{DynamicImage, ImageFormat, Luma};
use serde_json::json;

use crate::lab::drawings::{Sheet, look_at, pdf, saved};
use crate::lab::*;

const LINES: [&str; 4] = [
    "The harbour office prints the times of high and low water for",
    "every day of the year, and posts them at the head of the quay,",
    "where any skipper may read them without charge before he puts",
    "out to sea.",
];

/// `None` if the test is left out.
fn with_real_tesseract() -> Option<(Lab, DynamicImage)> {
    if !is_installed("tesseract") {
        return None;
    }
    let mut lab = Lab::new();
    lab.without_timeouts().env.push(("PATH", std::env::var("PATH").unwrap()));
    let scan = look_at(&lab, &pdf(&[Sheet::Typed(&LINES)]));
    Some((lab, scan))
}

/// Its `tesseract` has English, and runs these shell commands on a picture.
fn with_script(commands: &str) -> Lab {
    let mut lab = Lab::new();
    let script = format!("#!/bin/sh\nPATH=/usr/bin:/bin\n[ $1 = --list-langs ] && echo eng && exit\n{commands}\n");
    fs::set_permissions(lab.write("tesseract", script), fs::Permissions::from_mode(0o755)).unwrap();
    lab.env.push(("PATH", lab.path("").display().to_string()));
    lab
}

/// A command that prints one word as Tesseract does.
fn says(word: &str, confidence: u8) -> String {
    format!(r"printf '5\t1\t1\t1\t1\t1\t0\t0\t2000\t900\t{confidence}\t{word}\n'")
}

fn speckled() -> DynamicImage {
    image::GrayImage::from_fn(120, 120, |x, y| Luma([if x % 8 < 4 && y % 8 < 4 { 0 } else { 255 }])).into()
}

fn read(lab: &Lab, file: &[u8], flags: &[&str]) -> Run {
    lab.run(&[&["fetch", "--ocr", "--file", &lab.write("scan", file)], flags].concat())
}

/// Tesseract cannot always tell `o` from `O`.
fn assert_has_the_lines(run: &Run) {
    assert_eq!(run.json()["pages"][0]["content"].as_str().unwrap().to_lowercase(), LINES.join(" ").to_lowercase());
}

fn is_running(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", process.trim())).is_ok_and(|state| !state.contains(") Z "))
}

#[test]
fn a_picture_is_read_as_paragraphs_whichever_way_up() {
    let Some((lab, scan)) = with_real_tesseract() else { return };
    for picture in [scan.clone(), scan.rotate180()] {
        let run = read(&lab, &saved(&picture, ImageFormat::Png), &[]).ends("results");
        assert_has_the_lines(&run);
        assert_eq!(run.warnings(), ["ocr"]);
    }
}

#[test]
fn scanned_pages_take_their_places_among_the_typed_ones() {
    let scan = speckled();
    let file = pdf(&[Sheet::Scanned(&scan), Sheet::Typed(&LINES), Sheet::Scanned(&scan)]);
    let mut lab = with_script(&says("noon", 95));
    let run = read(lab.without_timeouts(), &file, &[]).ends("results");
    assert_eq!(run.json()["pages"][0]["content"], format!("noon\n\n{}\n\nnoon", LINES.join(" ")));
    assert!(run.out.contains("gave the text of pages 1, 3") && !run.out.contains("perhaps scanned"), "{run:?}");

    let broken = read(with_script("echo 'No data' >&2; exit 1").without_timeouts(), &file, &[]).ends("results");
    assert!(broken.out.contains("no text on pages 1, 3 of 3") && broken.out.contains("No data"), "{broken:?}");
}

#[test]
fn a_scan_is_read_only_if_that_is_asked_for() {
    let Some((lab, scan)) = with_real_tesseract() else { return };
    let file = pdf(&[Sheet::Scanned(&scan)]);
    assert_has_the_lines(&read(&lab, &file, &[]).ends("results"));
    let refused = lab.run(&["fetch", "--file", "scan"]).ends("bad_response").json();
    assert_eq!(refused["pages"][0]["cause"], "no_text");
    assert!(refused["advice"].as_str().unwrap().contains("view image"), "{refused}");
}

#[test]
fn without_the_program_the_error_and_the_doctor_say_how_to_install_it() {
    let mut lab = Lab::with([items(1)]);
    lab.env.push(("PATH", lab.path("").display().to_string()));
    read(&lab, &saved(&speckled(), ImageFormat::Png), &[]).ends("invalid_request").says("apt install tesseract-ocr");
    read(&lab, b"A text needs none.", &[]).ends("results");

    let check = |lab: &Lab| {
        let found = lab.run(&["doctor", "--json"]).json();
        found["checks"].as_array().unwrap().iter().find(|check| check["name"] == "ocr").cloned()
    };
    assert_eq!(check(&lab), None);
    assert!(check(lab.set("fetch.ocr", true)).unwrap()["fix"].as_str().unwrap().contains("apt install"));
    assert_eq!(check(with_script("").set("fetch.ocr", true)).unwrap()["detail"], "tesseract, with eng");
}

#[test]
fn what_is_doubtful_unread_or_broken_is_never_passed_off() {
    let picture = saved(&speckled(), ImageFormat::Png);
    let with = |commands: &str| read(&with_script(commands), &picture, &[]);
    assert_eq!(with(&says("noon", 95)).ends("results").warnings(), ["ocr"]);
    let doubtful = with(&format!("{}; {}", says("afternoon", 95), says("tlde", 30)));
    assert!(doubtful.ends("results").out.contains("unsure of many words"));
    let in_one_corner = says("noon", 95).replace("2000", "9");
    assert!(with(&in_one_corner).ends("results").out.contains("text that OCR could not read"));
    assert_eq!(with(&says("xq;z", 20)).says("no text").json()["pages"][0]["cause"], "no_text");
    with("echo 'Failed loading language' >&2; exit 1").ends("bad_response").says("Failed loading language");
}

#[test]
fn no_tesseract_outlives_the_deadline_or_a_killed_bl() {
    let mut lab = with_script("echo $$ > new; mv new started; exec sleep 600");
    let picture = saved(&speckled(), ImageFormat::Png);
    let started = lab.path("started");
    read(&lab, &picture, &["--timeout", "3"]).ends("timeout");
    if let Ok(process) = fs::read_to_string(&started) {
        wait_until(|| !is_running(&process));
        fs::remove_file(&started).unwrap();
    }
    let bl = Daemon(lab.without_timeouts().command(&["fetch", "--ocr", "--file", "scan"]).spawn().unwrap());
    wait_until(|| started.exists());
    drop(bl);
    wait_until(|| !is_running(&fs::read_to_string(&started).unwrap()));
}

#[test]
fn the_cache_keeps_its_text_from_a_read_without_it() {
    let mut lab = with_script(&says("noon", 95));
    let url = lab.pages().server.script("scan", [reply(200, saved(&speckled(), ImageFormat::Png))]);
    lab.run(&["fetch", &url, "--ocr"]).ends("results");
    lab.run(&["fetch", &url, "--find", "noon"]).ends("bad_response");
    let again = lab.set("fetch.ocr", true).run(&["fetch", &url, "--find", "noon"]).ends("results");
    assert_eq!((&again.json()["pages"][0]["cached"], again.warnings()), (&json!(true), vec!["ocr".to_owned()]));
}
