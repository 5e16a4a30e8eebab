//! Time and memory.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use crate::lab::{BL, Daemon, Lab};

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_ms: f64,
    pub cpu_ms: f64,
    pub peak_mib: f64,
    pub code: i32,
}

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (started, done) = (Instant::now(), work());
    (started.elapsed().as_secs_f64() * 1000.0, done)
}

/// One whole process.
pub fn process(lab: &Lab, program: &str, args: &[&str]) -> Cost {
    let mut time = lab.program("/usr/bin/time");
    time.args(["-q", "-o", "cost", "-f", "%U %S %M", program]).args(args).stdout(Stdio::null()).stderr(Stdio::null());
    let (wall_ms, status) = milliseconds(|| time.status().unwrap());
    let cost = fs::read_to_string(lab.path("cost")).unwrap();
    let cost: Vec<f64> = cost.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    Cost { wall_ms, cpu_ms: 1000.0 * (cost[0] + cost[1]), peak_mib: cost[2] / 1024.0, code: status.code().unwrap() }
}

/// A run of `bl` that must succeed.
pub fn bl(lab: &Lab, args: &[&str]) -> Cost {
    let cost = process(lab, BL.as_str(), args);
    assert_eq!(cost.code, 0, "{args:?}");
    cost
}

pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

pub fn peak_mib(process: &Daemon) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
    let kib = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kib.unwrap().parse::<f64>().unwrap() / 1024.0
}
