class Match:
    reference_start: int
    reference_end: int
    start: int
    end: int
    step: str
    wording: str
