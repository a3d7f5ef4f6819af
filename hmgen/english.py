"""The little English that hmgen has by rule."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = _words(
    """a an the i me my we us our you your it its he him his she her they them their this that these those
    there here who what which when where why how in on at by for from with as of to up out off over into about
    and or but if so not nor all any some each both am is are was were be been has have had do does did can
    may will"""
)
# These are also often codes, as in "LED" and "NO".
SHORT_WORDS = _words(
    """act add age ago aid air arm art ask bad bar bat bed big bit box bus cap car cat cut day dog due end era
    eye fan far few fit gap get go gun hit hot ice key kit lab law led let lit low man map max men net new no
    now oh oil old one own par pay pen per pet pin pop put ram ran red run sad sat saw say sea see set sit six
    sun tag tax ten tip ton too top try two use van via war way win won yet"""
)
