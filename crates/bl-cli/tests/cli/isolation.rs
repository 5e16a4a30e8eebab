//! Runs a test again in namespaces of its own, where the only network is loopback.

use std::process::{Command, Stdio};
use std::{env, fs, thread};

use crate::lab::*;

const HOSTS: &str = "127.0.0.1 localhost\n10.0.0.7 inner.test\n198.18.0.7 fake.test\n203.0.113.7 outer.test\n";

/// If not, the test has run elsewhere or is left out, and its caller should return. Inside, only `HOSTS` resolve.
pub fn is_isolated() -> bool {
    if env::var_os("BL_TEST_IS_ISOLATED").is_some() {
        return true;
    }
    if !["unshare", "ip", "mount"].into_iter().all(is_installed) {
        return false;
    }
    let hosts = tempfile::NamedTempFile::new().unwrap();
    fs::write(&hosts, HOSTS).unwrap();
    let run = |command: &str| {
        let script = format!("ip link set lo up && mount --bind \"$2\" /etc/hosts && {command}");
        let mut unshare = Command::new("unshare");
        unshare.args(["-rnm", "sh", "-c", &script]).arg(env::current_exe().unwrap());
        unshare.arg(thread::current().name().unwrap()).arg(hosts.path());
        unshare.env("BL_TEST_IS_ISOLATED", "1").stdin(Stdio::null()).output().unwrap()
    };
    if !run("true").status.success() {
        leave_out("this user may not make namespaces");
        return false;
    }
    let ran = run("exec \"$0\" --exact \"$1\"");
    let printed = String::from_utf8_lossy(&ran.stdout);
    assert!(ran.status.success() && printed.contains("1 passed"), "{printed}");
    false
}
