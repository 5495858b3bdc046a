"""A sample of the trial that `benchmarks/sheets.py trials` runs on 1,000 seeds."""

import pytest

from support.sheet_trials import outcome_of, write_trial


@pytest.mark.parametrize("seed", range(30))
def test_a_random_sheet_gives_the_true_league_or_asks_what_leads_to_it(seed):
    assert outcome_of(write_trial(seed)) in ("right", "rules", "asked")
