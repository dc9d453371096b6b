from polywer.matching.readings import Readings

class Span:
    start: int
    end: int
    step: str
    readings: Readings
