import json

from hypothesis import given
from hypothesis import strategies as st

from causelab.store import key_lines

KEYS = st.lists(st.dictionaries(st.text(',\n{}[]"a'), st.text(',\n{}[]"a') | st.none()), max_size=5)


@given(KEYS)
def test_keys_come_back_whatever_they_hold_and_however_they_were_stored(keys):
    stored = key_lines.encoded(keys)
    assert json.loads(stored) == keys
    for text in (stored, json.dumps(keys)):
        found = key_lines.lazily(text)
        assert (list(found), len(found), list(found[1:3])) == (keys, len(keys), keys[1:3])
