from polywer.normalize.readings import Readings

class Span:
    start: int
    end: int
    step: str
    readings: Readings
