"""The kinds of step, question and analysis. Each is a class with a `type`, in any module of its package."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, get_origin

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from causelab.discovery import modules_in
from causelab.spec import Spec


@dataclass(frozen=True)
class KindsIn:
    """`Annotated[Base, KindsIn(package)]` validates as the subclass in that package that `type` names."""

    package: str

    def __get_pydantic_core_schema__(self, base: type[Spec], handler: GetCoreSchemaHandler) -> CoreSchema:
        union: Any = reduce(or_, self._kinds(base))
        return handler.generate_schema(Annotated[union, Field(discriminator="type")])

    def _kinds(self, base: type[Spec]) -> list[type[Spec]]:
        """A class that leaves `type` open is only a base, and a private one is a part of another."""
        return [
            member
            for module in modules_in(self.package).values()
            for member in vars(module).values()
            if isinstance(member, type) and issubclass(member, base) and member.__module__ == module.__name__
            if not member.__name__.startswith("_")
            if get_origin(member.model_fields["type"].annotation) is Literal
        ]
