"""Words after which a full stop, or another mark, need not end the sentence."""

from mutacon.english.text.words import word_set

# A name or a term follows these, so they end no sentence. In lower case, as are the next two.
LEADING = word_set(
    "mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr msgr mgr hon pres gov govs sen "
    "sens rep reps amb atty cllr gen col maj lt lieut capt cpt cdr cdre cmdr comdr sgt "
    "cpl pvt pfc spc adm brig supt insp asst det v vs cf viz e.g i.e eg ie "
    "wm thos chas jas benj robt saml edw"
)
# These end a sentence only if the next word typically starts one.
ANYWHERE = word_set(
    "st ste sts mt ft jr sr inc ltd co corp bros plc pty llc llp cos cie etc al approx ca c "
    "ave blvd rd hwy pkwy ln apt bldg dept univ inst acad assn assoc soc govt natl intl dist "
    "est esp incl excl ed eds trans lit pron syn feat sp spp subsp var ph phd esq "
    "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri "
    "ariz calif colo fla ga ky md mich minn mont neb nebr nev okla tenn tex vt wis wisc wyo "
    "lb lbs oz sq cu hr hrs min mins sec secs yr yrs wk wks mo mos wt qty pkg tsp tbsp resp pl "
    "seq ibid temp avg conc soln appt mfg misc acct amt attn cir supp mln bln"
)
BEFORE_NUMBERS = word_set(
    "no nos vol vols fig figs tab tbl p pp pg op art arts ch chap sect subsec eq eqs eqn ref refs "
    "para paras pt cl sch reg regs stat ver ext rm fl rs tel max ex exh app suppl"
)
# As `ANYWHERE`, but only with their capital: "Sat. Jan. 5" is a date, and "She sat." is not.
CAPITALISED = word_set(
    "Sat Sun Wed Ala Ark Conn Del Ill Ind Kan Kans La Mass Miss Ore Pa Penn Va Wash Ont Que Geo "
    "Cal Civ Crim Prop Const Fed Reg Sci Proc "
    "Med Chem Phys Biol Am Pub Ct Div Dir Exec Mfrs Bd Comm"
)
# Names that hold an exclamation or question mark, with as much of what follows as tells them.
NAMES_WITH_MARKS = (
    *("Panic! At", "Panic! at", "Godspeed You! Black", "Wham! The", "Oklahoma! The"),
    *("Mamma Mia! Here", "Mamma Mia! The", "Airplane! The", "Moulin Rouge! The", "Yum! Brands"),
    *("Yahoo! Inc", "Yahoo! News", "Yahoo! Finance", "Which? Magazine", "E! News", "OK! Magazine"),
)
