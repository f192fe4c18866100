import pytest

pytest.register_assert_rewrite("tests.browser.hand", "tests.phone", "tests.running")
