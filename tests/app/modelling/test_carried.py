def test_a_missing_value_in_a_column_that_predict_passes_on_stays_missing(causelab, tmp_path):
    (file := tmp_path / "cases.csv").write_text("age,w_c,w_a\n31,1,0.5\nNA,1,0.5\n")
    lines = causelab("predict", "race", file).stdout.splitlines()
    assert [line.partition(",")[0] for line in lines] == ["age", "31", "NA"]
