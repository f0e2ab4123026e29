//! `--help` and completions.

use crate::support::run;

#[test]
fn every_command_has_an_example_and_is_completed() {
    let help = run(&["--help"], "").stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 13, "{help}");
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell], "").stdout);
    for name in commands {
        let help = run(&[name, "--help"], "").stdout;
        let (_, examples) = help
            .split_once("\nExample")
            .unwrap_or_else(|| panic!("{help}"));
        assert!(
            examples.contains(&format!("marble-escape {name}")),
            "{help}"
        );
        assert!(scripts.iter().all(|script| script.contains(name)), "{name}");
    }
}
