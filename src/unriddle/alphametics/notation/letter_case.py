"""Puts the letters of a typed alphametic into one case, so that `a` and `A` are the same letter."""


def one_case_table(letters: set[str]) -> dict[int, str]:
    """Return a `str.translate` table that turns these letters into capitals.

    Different letters always stay different. Turkish has a dotted i/İ and a dotless ı/I, which
    `str.upper` would merge. So Turkish in lower case is left as it is, and in mixed case its i
    becomes İ.
    """
    # A letter whose capital is several letters, as ß becomes SS, is left out.
    table = {ord(letter): letter.upper() for letter in letters if len(letter.upper()) == 1}
    is_turkish = "i" in letters and ("ı" in letters or "İ" in letters)
    if is_turkish:
        if not any(letter.isupper() for letter in letters):
            return {}
        table[ord("i")] = "İ"
    elif "ẞ" in letters:
        table[ord("ß")] = "ẞ"
    return table
