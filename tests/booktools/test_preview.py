import pytest

from booktools.preview import documents


@pytest.mark.parametrize("page", ["ols", "chapters/exercises/01_ols"])
def test_exercises_are_previewed_with_their_chapter(page):
    assert documents(page) == ["chapters/01_ols", "chapters/exercises/01_ols"]
