"""A test set is one locale of one data set. Systems are ranked within it, and never pooled."""


def label_of(dataset: str | None, locale: str | None) -> str:
    """Such as "fleurs/ca", or "ca" where there are no data sets."""
    return "/".join(filter(None, [dataset, locale]))


def parts_of(label: str) -> tuple[str, str]:
    """The data set, which may be empty, and the locale."""
    dataset, _, locale = label.rpartition("/")
    return dataset, locale
