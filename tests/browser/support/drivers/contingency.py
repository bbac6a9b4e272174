def play(person, trial):
    """Give the treatment to every second case, and always expect the effect."""
    if trial["cause"] is None:
        person.click(f"[data-cause={'true' if trial['number'] % 2 else 'false'}]")
    if trial["guess"]:
        person.see("[data-effect=true]:enabled")
        person.click("[data-effect=true]")
