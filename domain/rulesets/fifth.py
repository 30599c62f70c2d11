"""Fifth edition: the SRD's rules, which are in `d20` because other systems build on them."""

import dataclasses

from domain.rulesets.d20 import armory, srd

RULES = dataclasses.replace(srd.RULES, name="5e", title="5e", armory=armory.ARMORY)
