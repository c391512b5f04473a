//! Runs every `console` example of the manual, and compares its output.
#![cfg(feature = "cli")]

#[test]
fn the_examples_print_what_the_manual_shows() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
