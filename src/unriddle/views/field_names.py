"""What the web page calls the options of the Python library, for use in messages."""

from unriddle.util.option_names import as_field

# The labels that are not simply their keyword in words. `lone_zero` is a rule of alphametics.
_IRREGULAR_LABELS = {"lone_zero": "A one-letter word may be 0"}


def field_name(keyword: str) -> str:
    """Name an option by its field on the page, such as “Max guesses” for "max_guesses".

    `optionLabel`, in web/static/components/setup_form.js, labels the fields by the same rule.
    """
    return as_field(_IRREGULAR_LABELS.get(keyword, keyword.replace("_", " ").capitalize()))
