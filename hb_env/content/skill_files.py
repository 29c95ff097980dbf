"""Reading skills from XML."""

from pathlib import Path
from typing import TypeVar

from lxml import etree
from lxml.etree import _Element as Element

from hb_env.components import COMPONENTS
from hb_env.components.base import Choosing, Component
from hb_env.components.disable import Disable
from hb_env.components.recharge import Recharge
from hb_env.components.slots import CHOICES
from hb_env.components.values import Scale
from hb_env.components.when import When
from hb_env.content.game import range_or_length, shipped_game
from hb_env.content.marks import tidy_description
from hb_env.content.placement import MAX_COMPONENTS, is_container, placement_fault
from hb_env.content.professions import attribute_named
from hb_env.content.skills import Heading, Properties, Skill
from hb_env.errors import InputError, fold, match_name, unknown
from hb_env.files.formats import Format
from hb_env.files.reading import Checked, read_text, validate

MAX_KEYS = 64
"""Of one element. Listing them takes time in the square of their number."""

SKILL_FILE = Format("skill file")
Model = TypeVar("Model", bound=Checked)


def read_skills(path: Path) -> list[Skill]:
    """The skills of a file. An error names the file, the line and the cause."""
    return parse_skills(read_text(path).encode(), str(path))


def parse_skills(content: bytes, file: str) -> list[Skill]:
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: not valid XML: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise InputError(f"{file}: a DOCTYPE is not allowed, since entities are not expanded")
    return _Reader(file).skills(root)


class _Reader:
    def __init__(self, file: str) -> None:
        self._file = file

    def _where(self, element: Element) -> str:
        return f"{self._file}, line {element.sourceline}"

    def _fault(self, element: Element, cause: object) -> InputError:
        return InputError(f"{self._where(element)}: <{element.tag[:40]}> {cause}")

    def _inside(self, element: Element) -> list[Element]:
        for text in (element.text, *(child.tail for child in element)):
            if text and text.strip():
                raise self._fault(element, f"holds stray text: {text.strip()[:40]!r}")
        return list(element)

    def _model(self, model: type[Model], element: Element) -> Model:
        return validate(model, dict(element.items()), f"{self._where(element)}: <{element.tag}>")

    def skills(self, root: Element) -> list[Skill]:
        for element in root.iter():
            if len(element.attrib) > MAX_KEYS:
                raise self._fault(element, f"has more than the limit of {MAX_KEYS} keys")
        if root.tag != "skills":
            raise self._fault(root, 'is not the root of a skill file, which is <skills version="1">')
        root = SKILL_FILE.upgraded(root, root.get("version"), self._where(root))
        for key, _ in root.items():
            if key != "version" and not str(key).endswith("}noNamespaceSchemaLocation"):
                raise self._fault(root, f"has an {unknown('key', str(key), ['version'])}")
        return [self._skill(element) for element in self._inside(root)]

    def _skill(self, element: Element) -> Skill:
        if element.tag != "skill":
            raise self._fault(element, "stands where a <skill> should")
        heading = self._model(Heading, element)
        if sorted(block.tag for block in self._inside(element)) != ["impact", "properties"]:
            raise self._fault(element, "must hold one <properties> and one <impact>, and nothing else")
        impact, properties = sorted(element, key=lambda block: block.tag)
        if self._inside(properties):
            raise self._fault(properties, "holds no elements")
        if impact.items():
            raise self._fault(impact, "takes no attributes")
        if not (0 if heading.omits else 1) <= (count := sum(1 for _ in impact.iterdescendants())) <= MAX_COMPONENTS:
            raise self._fault(impact, f"holds {count} components; the limit is 1 to {MAX_COMPONENTS}")
        checked = self._model(Properties, properties)
        if checked.upkeep and len(impact.findall(".//buff")) != 1:
            raise self._fault(impact, "must hold one <buff>, since the skill has upkeep")
        components = tuple(self._component(child, (), heading, checked) for child in self._inside(impact))
        return Skill(**dict(heading), properties=checked, impact=components, source=self._where(element))

    def _component(
        self, element: Element, around: tuple[Component, ...], heading: Heading, properties: Properties
    ) -> Component:
        if element.tag not in COMPONENTS:
            raise InputError(f"{self._where(element)}: {unknown('component', element.tag, COMPONENTS)}")
        if element.get("children") is not None:
            raise self._fault(element, "has an unknown key 'children'")
        component = self._model(COMPONENTS[element.tag], element)
        if fault := placement_fault(component, around, properties):
            raise self._fault(element, fault)
        varies = any(isinstance(value, Scale) and len(set(value.values)) > 1 for _, value in component)
        if varies and not (component.scale or heading.attribute):
            raise self._fault(element, "has a value by rank; give the <skill> an `attribute`, or this a `scale`")
        inside = self._inside(element)
        if is_container(component) != bool(inside):
            raise self._fault(element, "holds no components" if inside else "must hold at least one component")
        try:
            changes: dict[str, object] = dict(_true_names(component))
        except InputError as error:
            raise InputError(f"{self._where(element)}: <{element.tag}>: {error}") from None
        if inside:
            changes["children"] = tuple(
                self._component(child, (*around, component), heading, properties) for child in inside
            )
        return component.model_copy(update=changes) if changes else component


def _true_names(component: Component) -> dict[str, str]:
    """The attributes, range, weapon and skills that a component names, as the game spells them."""
    names = {}
    if component.scale is not None:
        names["scale"] = attribute_named(component.scale)
    if component.within is not None:
        names["within"] = range_or_length(component.within)
    if isinstance(component, When) and component.name_of_test == "attribute":
        names["value"] = attribute_named(str(component.value))
    if isinstance(component, When) and component.name_of_test == "wielding":
        names["value"] = match_name("weapon", str(component.value), shipped_game().weapons)
    if isinstance(component, Choosing) and "skills" in component.model_fields_set:
        skills, choices = str(component.skills), CHOICES if isinstance(component, Disable | Recharge) else ()
        names["skills"] = next((each for each in choices if fold(each) == fold(skills)), "") or tidy_description(skills)
    return names
