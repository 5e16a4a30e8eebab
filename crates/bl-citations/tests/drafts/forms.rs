//! Which links a draft has, and the claim of each.

use crate::{checked, verdict};

/// `@a` stands for the address of the page `a`.
fn report(draft: &str) -> bl_types::VerifyReport {
    checked(&draft.replace('@', "https://x.test/"), |address| match &address["https://x.test/".len()..][..1] {
        "a" => "The basin holds 500 tonnes. No ship may anchor here. It shuts at dusk.\n船只不得在航道内抛锚。".into(),
        _ => "The quay has 7 cranes.".into(),
    })
}

#[track_caller]
fn assert_verdicts(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (draft, expected) in cases {
        let citations = report(draft).citations;
        let found = citations
            .iter()
            .map(|citation| format!("{} {}", &citation.url["https://x.test/".len()..], citation.verdict));
        let found = Vec::from_iter(found).join(", ");
        if found != *expected {
            wrong.push(format!("{draft:?}: {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_link_may_be_written_in_many_ways() {
    assert_verdicts(&[
        ("It holds 500 ([report 2020](@a)).", "a found"),
        ("It holds 500 <@a>, or [so][r].\n\n[R]: @b", "a found, b found"),
        ("It holds 500 [[1]](@a) [@b](@b).", "a found, b found"),
        ("It holds 500 **@a_(b)**.", "a_(b) found"),
        ("It holds 500 (@a/__main__.html?x[]=1&y=2).", "a/__main__.html?x[]=1&y=2 found"),
        ("容量为500吨，见@a了解详情（@a/潮汐）。", "a found, a/潮汐 found"),
        ("It holds 500: @a,@b", "a found, b found"),
        ("It holds 500 <a href=\"@a\" title=\"9\">here</a>.", "a found"),
        ("<p>It holds <b>600</b> <a href='@a'>here</a>.</p>\n<pre>@b</pre>", "a missing"),
    ]);
    let others = "![plan](@b) `@b` [top](#top) [notes](notes.md) [more](docs/more.md) @a\n\n    @b\n\n```\n@b\n```";
    assert_verdicts(&[(others, "a unchecked")]);
}

#[test]
fn a_mark_leads_to_its_entry() {
    let both = "a found, b missing";
    assert_verdicts(&[
        ("It holds 500 [1]. It has 8 [2].\n\n[1]: @a\n[2]: @b", both),
        ("It holds 500 [1]. It has 8 [2].\n[1]: @a\n[2]: @b The quay, 2020", both),
        ("It holds 500.[^x] It has 8.[^2]\n\n[^x]: Office, \"Basin Rules\", 2020, @a\n[^2]: @b", both),
        ("It holds 500 [1]. It has 8 [2].\n\n## References\n\n1. [Rules](@a), 2020\n2. Quay - @b", both),
        ("It holds 500 [1]. It has 8 [2].\n\nWhat I read:\n\n1. Rules of 2020: @a\n2. @b", both),
        ("It holds 500 [1]. It has 8 [2].\n\nSources:\n[1] Rules, 2020\n@a\n[2] @b", both),
        ("It holds 500 [1]. It has 8 [2].\n\nSources: [1] @a [2] @b", both),
        ("It holds 500 [Source 1]. It has 8 [2].\n\n- [1] @a\n- [2] @b", both),
        ("容量为500吨【1】。共有8台【2†source】。\n\n参考资料：\n\n【1】规则 @a\n\n【2】码头 @b", both),
        ("It holds 500 tonnes¹. It has 8 cranes<sup>2</sup>.\n\n[1]: @a\n[2]: @b", both),
        ("It holds 500 [1].\n\n[1] @a\n\nIt has 8 [1].\n\n[1] @b", both),
        ("It holds 500 and has 7 [1][2].\n\n[1]: @a\n[2]: @b", "a found, b found"),
        ("It holds 500 and has 9 [1, 2].\n\n[1]: @a\n[2]: @b", "a missing, b missing"),
        ("It holds 500 and has 7 [1-2].\n\n[1]: @a\n[2]: @b", "a found, b found"),
        ("It holds 500 [1].\n\nSources\n\n1. @a\n2. \"Quay Guide\", 1999, @b", "a found, b unchecked"),
        ("It is calm.[^1]\n\n[^1]: \"any ship may anchor here at any time\", @a", "a unchecked, a missing"),
        ("It holds 600 [1][2].\n\n[1] @a\n[2] A book", "a unchecked"),
        ("It holds 500 [2].\n\n1. It is old @a\n2. It has 8 @b\n\n[2] @a", "a found, a unchecked, b missing"),
        ("1. It holds 500 @a\n2. It has 8 @b", both),
    ]);
    let warnings = report("It holds 500 [1].\nIt is old [3].\n\n[1]: @a").warnings;
    assert!(warnings[0].message.ends_with("[3] on line 2"), "{warnings:?}");
}

#[test]
fn a_claim_is_a_sentence_an_item_or_a_row() {
    let both = "a found, b missing";
    assert_verdicts(&[
        ("I count 9. It holds 500. [Rules](@a) It has 8. ([Quay](@b), [1](@b))", "a found, b missing, b missing"),
        ("It holds 500. @a It has 8. Source: @b", both),
        ("I count 9. [The rules](@a) say 500. [The quay](@b) has 8.", both),
        ("容量为500吨。[来源](@a)共有8台。（[码头](@b)）", both),
        ("我数到9。[规则](@a)写明500吨。", "a found"),
        ("It holds 500 [1](@a)\nIt has 8 [2](@b)", both),
        ("**Plan 9**\nIt holds\n500 tonnes @a", "a found"),
        ("Dr. Lee counts 9, i.e. Nine, vs. 500 @a.", "a missing"),
        ("- It holds 500 @a\n- It has 8. They are old. @b", both),
        ("- It holds 500 @a. I count 9.\n- [Quay](@b): it is long. It has 8.", both),
        ("- It holds 500\n  - Source: @a\n- It has 8\n- @b", "a found, b unchecked"),
        ("| # | Place | Size | From |\n|-|-|-|-|\n| 1 | Basin | 500 | @a |\n| 2 | Quay. Old | 8 | [2](@b) |", both),
        ("> \"No ship may anchor\"\n>\n> — The office, [rules](@a)\n\nIt has 8.\n\nSource: @b", both),
        ("The [rules](@a) say:\n\n> \"Any ship may anchor.\"", "a missing"),
        ("\"No ship may anchor.\" — The office, @a\n\nIt has 8. See @b for more.", both),
        ("It holds 500 (Office, 2020; @a). It opened in 2020 (@b).", "a unchecked, b missing"),
        ("## 3. It holds 500 @a", "a found"),
    ]);
    let citations = report("# Notes\n\nIt is old. It holds\n*500* tonnes [1]. So.\n\n[1]: @a").citations;
    assert_eq!((citations[0].line, &*citations[0].claim), (4, "It holds 500 tonnes [1]."));
}

#[test]
fn a_quotation_stands_in_any_double_marks() {
    assert_verdicts(&[
        ("“No ship may anchor,” they say @a.", "a found"),
        ("They say \"no ship may anchor here. It shuts at dusk.\" @a", "a found"),
        ("They say \"no ship may **anchor** [1]\".\n\n[1]: @a", "a found"),
        ("They say [\"any ship may anchor\"](@a).", "a missing"),
        ("They say „no ship“ and «at dusk» @a.", "a found"),
        ("规定写明「船只不得在航道内抛锚」@a", "a found"),
        ("规定写明\"船只可以在航道内抛锚。\"[来源](@a)", "a missing"),
        ("They say \"ships may … anchor\" or \"no ship … here\" @a.", "a missing"),
        ("It holds 500, they say: \"any ship may anchor @a", "a unchecked"),
        ("A 500\" mast, `\"x\"` and 'any ship' @a", "a found"),
    ]);
    assert_eq!(verdict("It says \"call __init__ with 2*3*4\"", "Then call __init__ with 2*3*4.").to_string(), "found");
    assert_eq!(verdict("It says “a 4\" pipe” and “a dock\".", "A 4″ pipe and a dock.").to_string(), "found");
    assert_eq!(verdict("It says \"a \"wet\" dock\"", "It is a “wet” dock.").to_string(), "found");
}

#[test]
fn a_source_may_be_named_in_words_beside_its_address() {
    assert_verdicts(&[
        ("It holds 600 [1].\n\n[1]: Rules (@a)", "a missing"),
        ("It holds 600 [1].\n\n[1]: [Rules](@a)", "a missing"),
        ("It holds 500 [1].\n\n[1] harbour rules, 2023: @a", "a found"),
        ("It holds 600 tonnes. Source: Harbour Office (@a)", "a missing"),
        ("It holds 500 (Lee 2023, @a).", "a unchecked"),
        ("容量为600吨。[港务局](@a) 码头有7台。[码头](@b)", "a missing, b found"),
        ("They asked \"why is it so big?\" The basin holds 500 (@a).", "a found"),
        ("容量为500吨，GDP21500亿元（@a）。", "a missing"),
        ("容量为500吨（@a/Python语言）。", "a/Python语言 found"),
    ]);
}
