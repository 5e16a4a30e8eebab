//! `bl mcp`

use serde_json::json;

use crate::lab::*;

#[test]
fn the_older_protocol_gets_the_tools_and_each_outcome_on_one_connection() {
    let lab = Lab::with([echo()]);
    let mut mcp = Mcp::start(&lab);
    let request = |method, params| json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
    assert_eq!(mcp.write(request("initialize", hello)).reply()["result"]["protocolVersion"], "2025-06-18");
    mcp.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    let listed = mcp.write(request("tools/list", json!({}))).reply();
    assert_eq!(listed["result"]["tools"][0]["inputSchema"], lab.run(&["tool", "schema"]).json()[0]["parameters"]);
    for (query, outcome, is_error) in
        [("tide", "results", false), ("none", "no_results", false), ("broken", "http_error", true)]
    {
        let call = request("tools/call", json!({"name": "bl_search_web", "arguments": {"keyword": query}}));
        let result = mcp.write(call).reply()["result"].take();
        assert_eq!((&result["structuredContent"]["outcome"], &result["isError"]), (&json!(outcome), &json!(is_error)));
        assert!(result["content"][0]["text"].as_str().unwrap().starts_with(r#"{"status":"#));
    }
    assert!(lab.server.asked("a").windows(2).all(|seen| seen[0].connection == seen[1].connection));
}

#[test]
fn no_bad_message_ends_the_server() {
    let lab = Lab::with([echo()]);
    let mut mcp = Mcp::start(&lab);
    mcp.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    for _ in ["before the first call", "after it"] {
        mcp.write(json!({"jsonrpc": "2.0", "id": 9, "result": {}}));
        mcp.write(json!({"jsonrpc": "2.0", "id": 9, "error": {"code": 1, "message": "to nothing"}}));
        assert_eq!(mcp.write("{oops").reply()["error"]["code"], -32700);
        assert_eq!(mcp.write(r#"{"id": 5}"#).reply()["id"], 5);
        assert_eq!(mcp.search(1, &"x".repeat(2 << 20)).reply()["error"]["code"], -32600);
        assert_eq!(mcp.send(2, "tools/call", json!({"name": "nonsense"})).reply()["error"]["code"], -32602);
        assert_eq!(mcp.search(3, QUERY).reply()["result"]["isError"], false);
    }
}

#[test]
fn calls_run_together_and_end_when_cancelled_or_when_the_client_goes() {
    let mut lab = Lab::with([Step::Hang, items(1).header("Connection", "close"), Step::Hang]);
    let mut mcp = Mcp::start(lab.without_timeouts());
    mcp.search(1, QUERY);
    wait_until(|| lab.server.asked("a").len() == 1);
    assert_eq!(mcp.search(2, QUERY).reply()["id"], 2);
    mcp.write(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}));
    wait_until(|| lab.server.is_idle());
    drop(mcp.search(3, QUERY).process.0.stdin.take());
    wait_until(|| mcp.process.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn standard_output_holds_only_json_rpc() {
    let mut lab = Lab::with([reply(500, "")]);
    let call = r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}}
        {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "bl_search_web", "arguments": {"keyword": "a"}}}"#;
    let run = Run::of(&mut lab.command(&["mcp", "-v"]), call);
    assert!(run.lines().len() == 2 && run.err.contains("HTTP status 500"), "{run:?}");
    let run = lab.set("search.timout", 1).run(&["mcp"]);
    assert!(run.code == 1 && run.out.is_empty() && run.err.contains("timout"));
}
