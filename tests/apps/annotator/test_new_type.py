from benchmarks.new_types import elner, outcome, teach


def test_fifty_answers_teach_teams_and_cost_the_old_types_under_half_a_point(data):
    model = teach(elner("train", "TEAM")[:9000], "TEAM", seed=0)
    learned, lost = outcome(model, elner("dev", "TEAM"), "TEAM")
    assert learned > 45 and lost < 0.5
