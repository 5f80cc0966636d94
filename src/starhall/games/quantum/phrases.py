"""Names and words that the game supplies. Players and non-players draw on the same ones, so none gives a race away."""

RACES = (
    "Achernai", "Belthane", "Corvids", "Dravani", "Elluri", "Fenmark", "Ghorim", "Halcyons", "Ixtli", "Jorundi",
    "Kethra", "Lumari", "Myrrow", "Nadiri", "Ossuan", "Pellucids", "Quorrin", "Rhovani", "Selkith", "Tessari",
    "Umbrals", "Veyrin", "Wrenfolk", "Xanthe", "Yssel", "Zhurai",
)  # fmt: skip
TEMPERS = ("A patient", "A restless", "A proud", "A secretive", "A talkative", "A frugal", "A devout", "A wary")
ORIGINS = (
    "of tidal marshes", "of high, cold plateaus", "of cities dug under the ice", "of a world of endless forest",
    "of floating harbours", "of the twilight belt of a locked world",
)  # fmt: skip
CUSTOMS = (
    "who keep every promise in writing", "who sing their histories", "who rank themselves by age",
    "who name their ships for the dead", "who bargain over everything", "who distrust all machines but their own",
)  # fmt: skip
OFFICERS = (
    "Arden", "Brisk", "Calloway", "Dace", "Ember", "Farrow", "Galt", "Harrow", "Isk", "Juno", "Kestrel", "Larkin",
    "Marrow", "Noor", "Orrin", "Pike", "Quill", "Rook", "Sable", "Thorne", "Ulm", "Vesper", "Wick", "Yarrow",
)  # fmt: skip
GREETING = "Greetings. We come in peace."
STOCK_PHRASES = (
    GREETING,
    "We wish to trade.",
    "We seek an alliance.",
    "Let us end this war.",
    "Keep your ships out of our systems.",
    "We need your help.",
    "We agree.",
    "We refuse.",
    "Thank you.",
    "You will regret this.",
)
