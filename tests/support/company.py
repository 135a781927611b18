"""Set the chips table up as a visitor does."""


def sit(visitor, hands=1, computers=0, seat="middle", sides=(), **more):
    choices = {"hands": hands, "computers": computers, "seat": seat} | dict.fromkeys(sides, "on")
    visitor.open("/play/company/")
    action, fields = visitor.form("#sit")
    kept = {name: text for name, text in fields.items() if name not in ("pairs", "poker")}
    return visitor.send(action, kept | choices | more)


def bet(visitor, **chips):
    """bet(visitor, box_1=25, pairs_1=5)"""
    for spot, chip in chips.items():
        visitor.press(f"#chip-{chip}", spot=spot.replace("_", "-"))
    return visitor
