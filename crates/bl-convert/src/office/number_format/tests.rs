use super::*;

fn check(cases: &[(&str, f64, &str)]) {
    for (code, value, shown) in cases {
        assert_eq!(NumberFormat::of(code).number(*value, Epoch::From1900), *shown, "{value} as {code}");
    }
}

#[test]
fn a_number_is_shown_as_its_format_says() {
    const ACCOUNTS: &str = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
    check(&[
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 440_102_199_001.0, "440102199001"),
        ("General", -6.02e23, "-6.02E23"),
        ("", 7.0, "7"),
        ("@", -7.5, "-7.5"),
        ("G/通用格式\"元\"", -12.5, "-12.5元"),
        ("0.00", 2.675, "2.68"),
        ("0.00", -0.001, "0.00"),
        ("0", 0.5, "1"),
        ("#.##", 0.5, ".5"),
        ("$.00", 12.5, "$12.50"),
        ("0.0%", 0.1255, "12.6%"),
        ("#,##0", 1_234_567.0, "1,234,567"),
        ("#,##0.0,,\"M\"", 1_250_000.0, "1.3M"),
        ("0!.0,\"万\"", 123_456.0, "12.3万"),
        ("000-0000", 5_550_100.0, "555-0100"),
        ("00000", 501.0, "00501"),
        (ACCOUNTS, 1234.5, "$1,234.50"),
        (ACCOUNTS, -5.0, "$(5.00)"),
        (ACCOUNTS, 0.0, "$-"),
        ("#,##0.00\\ [$€-40C]", -3.0, "-3.00 €"),
        ("0.0;[Red]0.0", -3.0, "-3.0"),
        ("[<-10]0\" low\"", -11.0, "-11 low"),
        ("0;-0;;@", 0.0, ""),
        ("[>999999]0,,\"M\";[>999]0,\"K\";0", 2400.0, "2K"),
        ("[>999999]0,,\"M\";[>999]0,\"K\";0", -7.0, "-7"),
        ("0.00E+00", 0.000_999_9, "1.00E-03"),
        ("##0.0E+0", 12_345.0, "12.3E+3"),
        ("# ?/?", 2.75, "2 3/4"),
        ("# ?/?", 2.0, "2"),
        ("# ??/??", 0.333, "1/3"),
        ("?/8", 1.5, "12/8"),
    ]);
}

#[test]
fn a_date_cannot_be_misread() {
    check(&[
        ("d/m/yy", 45_356.0, "2024-03-05"),
        ("m/d/yy h:mm AM/PM", 45_356.75, "2024-03-05 18:00"),
        ("yyyy-mm-dd hh:mm:ss", 45_356.999_999_9, "2024-03-06"),
        ("yyyy\"年\"m\"月\"d\"日\" aaaa", 45_356.0, "2024年3月5日 星期二"),
        ("上午/下午h\"时\"mm\"分\"", 0.5625, "下午1时30分"),
        ("[$-409]mmm\\-yy;@", 45_356.0, "Mar-2024"),
        ("[h]:mm", -1.5, "-36:00"),
        ("[hh]:mm", 0.125, "03:00"),
        (built_in(56).unwrap(), 45_356.0, "2024-03-05"),
        (built_in(56).unwrap(), 0.75, "18:00:00"),
        ("mm:ss.0", 61.5 / 86_400.0, "01:01.5"),
        ("yyyy-mm-dd", 59.0, "1900-02-28"),
        ("yyyy-mm-dd", 61.0, "1900-03-01"),
        ("yyyy-mm-dd", -3.0, "-3"),
        ("yyyy-mm-dd", 1e12, "1000000000000"),
    ]);
    assert_eq!(NumberFormat::of(built_in(14).unwrap()).number(43_894.0, Epoch::From1904), "2024-03-05");
}

#[test]
fn a_format_can_add_to_text_or_hide_it() {
    assert_eq!(NumberFormat::of("\"No. \"@\"号\"").around_text(), Some(("No. ".into(), "号".into())));
    assert_eq!(NumberFormat::of(";;;").around_text(), None);
}

#[test]
fn any_code_shows_any_value() {
    let signs: Vec<char> = "0#?.,%Ee+-/;[]<=$\"\\_*@ymdhsa1年 ".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let code: String = (0..random.usize(..12)).filter_map(|_| random.choice(&signs)).collect();
        for value in [0.0, -0.5, 45_356.7, 5e-324, f64::MAX, f64::NAN] {
            assert!(NumberFormat::of(&code).number(value, Epoch::From1900).len() < 1000, "{value} as {code}");
        }
    }
}
