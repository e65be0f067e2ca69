"""What someone says of themselves and of tonight, before it is carried out."""

from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Restrictions
from kitchen.value import Value


class Told(Value):
    name: str = ""
    avoids: Restrictions = Restrictions()
    allows: Restrictions = Restrictions()  # carried out only by the person's own yes
    dinner: DinnerChange = DinnerChange()

    def __bool__(self) -> bool:
        return self != Told()

    def then(self, later: "Told") -> "Told":
        return Told(
            name=later.name or self.name,
            avoids=self.avoids | later.avoids,
            allows=self.allows | later.allows,
            dinner=self.dinner.then(later.dinner),
        )


class Heard(Value):
    """What is `sure` is carried out; what is `unsure` is asked about."""

    sure: Told = Told()
    unsure: Told = Told()

    def then(self, later: "Heard") -> "Heard":
        return Heard(sure=self.sure.then(later.sure), unsure=self.unsure.then(later.unsure))

    def doubted(self) -> "Heard":
        return Heard(unsure=self.sure.then(self.unsure))
