//! The `searxng` source against a real server: Debian's searx, whose only engine is a script on loopback.

use std::net::TcpStream;
use std::process::Stdio;

use crate::lab::*;

#[test]
fn a_real_searx_gives_results_a_true_none_and_a_dead_engine() {
    if !is_installed("searx-run") {
        return;
    }
    let (mut lab, port) = (Lab::new(), free_port());
    let settings = include_str!("../searx.yml").replace("ENGINE", &lab.server.script("engine", [echo()]));
    let settings = lab.write("searx.yml", settings.replace("PORT", &port.to_string()));
    let mut searx = lab.program("searx-run");
    searx.env("PATH", std::env::var_os("PATH").unwrap()).env("SEARX_SETTINGS_PATH", settings);
    let mut searx = Daemon(searx.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until(|| {
        assert_eq!(searx.0.try_wait().unwrap(), None, "searx stopped");
        TcpStream::connect(("127.0.0.1", port)).is_ok()
    });
    lab.set("search.sources", vec!["searxng"]).env.push(("SEARXNG_URL", format!("http://127.0.0.1:{port}")));

    let query = "tide \"C++ & C#\" 潮汐";
    assert_eq!(lab.run(&["search", "web", query, "--lang", "zh"]).ends("results").urls().len(), 3);
    assert_eq!(lab.server.asked("engine")[0].query(), query);
    lab.run(&["search", "web", "!!g tide"]).ends("results");
    lab.run(&["search", "web", "none"]).ends("no_results");
    lab.run(&["search", "web", "broken"]).ends("remote_error").says("scripted");
}
