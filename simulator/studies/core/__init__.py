"""What every study is built from: its settings, the runner, figures, wording and vetting."""
