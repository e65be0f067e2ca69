"""The screen in a real Chromium, 360 px wide."""

import asyncio
import os
import re
import sys
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from aiohttp.test_utils import unused_port
from playwright.async_api import expect

from bot.screen.frame import PAGES

expect.set_options(timeout=20_000)

FOODS = (
    "9 apples, 9 apricots, 9 artichokes, 9 avocados, 9 bananas, 9 carrots, 9 cucumbers, 9 eggs, 9 figs, 9 kiwis, "
    "9 leeks, 9 lemons, 9 limes, 9 mangoes, 9 onions, 9 oranges, 9 peaches, 9 pears, 9 plums, 9 potatoes"
)
RECEIPT = "CORNER FOODS\nEGGS X6  2.40\nMILK 1L  1.10\nXQZ BLORP  3.00\nBANANAS  1.50\nTOTAL  8.00"


async def test_twenty_foods_are_corrected_with_two_keys_each_and_many_are_frozen_at_once(site, anna, browse):
    await anna.say(f"/add {FOODS}")
    page = await browse(await site.link(anna))
    await page.locator(".amount input").first.click()
    await page.keyboard.type("3\n" * 20)
    await expect(page.locator(".amount input[value='3']")).to_have_count(20)
    assert [*(await anna.stock()).values()] == [3] * 20

    await page.get_by_role("searchbox").fill("pe")
    await expect(page.locator(".what")).to_have_count(2)
    for name in ("peaches", "pears"):
        await page.get_by_role("checkbox", name=name).check()
    await page.get_by_role("button", name="Freezer").click()
    await expect(page.locator("h2")).to_have_text(["❄️ Freezer"])
    await page.get_by_role("link", name="pears").click()
    await page.get_by_label("Date").fill("2026-08-01")
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_role("link", name="pears")).to_contain_text("1 Aug")
    await page.get_by_role("button", name="Undo").click()
    await expect(page.get_by_role("link", name="pears")).not_to_contain_text("1 Aug")


async def test_an_answer_keeps_clear_of_the_box_and_refused_words_return_to_it(site, anna, browse):
    page = await browse(await site.link(anna))
    box, toast = page.locator("#add input"), page.locator("#toast")
    await box.fill(FOODS)
    await box.press("Enter")
    await expect(toast).to_contain_text("9 apples")
    over, under = await toast.bounding_box(), await box.bounding_box()
    assert over["y"] + over["height"] <= under["y"]
    await page.get_by_role("link", name="People").click()
    await page.locator("#guest input").fill("12 34")
    await page.keyboard.press("Enter")
    await expect(toast).to_have_class("refused")
    await expect(page.locator("#guest input")).to_have_value("12 34")
    await page.get_by_label("Time zone").fill("Narnia")
    await page.keyboard.press("Enter")
    await expect(toast).to_contain_text("Narnia")


async def test_two_people_tick_one_list_while_one_has_no_signal(site, family, browse):
    await family[0].say("/buy 6 eggs, 2 lemons, 1 kg rice, 3 leeks")
    hers, his = [await browse((await site.link(seat)).replace("#pantry", "#list")) for seat in family]

    def box(page, name):
        return page.get_by_role("checkbox", name=name)

    await box(hers, "eggs").check()
    await expect(box(his, "eggs")).to_be_checked()
    await his.context.set_offline(True)
    for name in ("lemons", "rice", "leeks", "leeks"):
        await box(his, name).click()
    await expect(his.locator("#signal")).to_contain_text("No signal")
    await box(hers, "rice").check()

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await his.route("**/do", lose_the_answer, times=1)
    await his.context.set_offline(False)
    await expect(box(hers, "lemons")).to_be_checked()
    await his.reload()
    await his.wait_for_function("() => Object.values(localStorage).includes('[]')")
    for page in (hers, his):
        await expect(page.locator("#progress")).to_contain_text("3 of 4")
        await expect(box(page, "leeks")).not_to_be_checked()
    await hers.get_by_role("button", name="Put away (3)").click()
    await expect(his.get_by_role("checkbox")).to_have_count(1)
    assert await family[0].stock() == {"egg": 6, "lemon": 2, "rice": 1000}


async def test_a_week_is_rearranged_and_its_shopping_listed(site, anna, browse):
    page = await browse((await site.link(anna)).replace("#pantry", "#week"))
    friday, saturday = (page.locator(f"#day-2026-03-{day}") for day in (13, 14))
    await friday.get_by_role("textbox").first.fill("out at Gino's")
    await page.keyboard.press("Enter")
    await expect(friday).to_contain_text("out at Gino's")
    await page.get_by_role("button", name="Fill the empty days").click()
    dish = (await saturday.locator(".what").first.inner_text()).splitlines()[0]
    await friday.get_by_role("combobox").first.select_option("2026-03-14")
    await expect(friday).to_contain_text(dish)
    await expect(saturday).to_contain_text("out at Gino's")
    await friday.get_by_role("button", name="Swap").click()
    await expect(friday).not_to_contain_text(dish)
    await friday.get_by_role("button", name="Pin ").click()
    await expect(friday.get_by_role("button", pressed=True)).to_be_visible()
    await page.get_by_role("button", name="missing on the list").click()
    await page.get_by_role("link", name="missing is on the list").click()
    await expect(page.get_by_role("checkbox")).to_have_count(len((await anna.stock("shopping")).keys()))
    assert "Gino" in (await anna.say("/plan Saturday")).text


async def test_a_stranger_a_former_member_and_an_expired_link_get_nothing(site, family, browse):
    anna, marco = family
    await anna.say("/add 6 eggs")
    former, late = await browse(await site.link(marco)), await site.link(anna)
    await expect(former.get_by_role("link", name="eggs")).to_be_visible()
    site.place.telegram.members[marco.chat["id"]][marco.user["id"]] = "left"
    site.place.now += timedelta(minutes=11)
    await former.get_by_role("link", name="List").click()
    for page in (former, await browse(late), await browse(site.url)):
        await expect(page.locator("body")).to_have_text(re.compile(r"^This kitchen is closed to you.*new one\.✕$"))


@pytest.mark.parametrize("web_url", ["https://kitchen.test"])
async def test_inside_telegram_it_takes_the_theme_and_every_page_fits_a_phone(site, anna, browse):
    for line in ("/add 500 g pasta, 6 eggs", "/buy 2 lemons", "/plan", RECEIPT):
        await anna.say(line)
    launch = {
        "tgWebAppData": site.signed(anna.user, start_param="list_"),
        "tgWebAppThemeParams": '{"bg_color":"#102030"}',
    }
    page = await browse(f"{site.url}/#{urlencode(launch)}")
    await expect(page.locator(".card")).to_have_css("background-color", "rgb(16, 32, 48)")
    await expect(page.locator("body")).to_have_attribute("data-expanded", "yes")
    for name in PAGES:
        await page.goto(f"{site.url}/#{name}")
        await expect(page.locator(f"[id='page-{name}']")).to_be_visible()
        assert await page.evaluate("document.documentElement.scrollWidth") == 360, name
        unnamed = (
            "[...document.querySelectorAll('input, select, textarea')].filter(e => !e.ariaLabel && !e.labels.length)"
        )
        assert await page.evaluate(unnamed) == [], name


async def test_ubaldo_web_shows_the_chat_beside_the_pages_where_a_receipt_is_fixed(
    real_store, server_url, browse, tmp_path
):
    own = {"REDIS_URL": server_url, "UBALDO_PORT": str(unused_port()), "LC_ALL": "C.UTF-8"}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; main(['web'])"),
        env=os.environ | own | {"PYTHONPATH": os.pathsep.join(sys.path), "GOOGLE_API_KEY": ""},
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        page = await browse((await process.stdout.readline()).decode().split()[-1])
        await page.get_by_role("textbox", name="Chat").fill(RECEIPT)
        await page.keyboard.press("Enter")
        await page.get_by_role("link", name="waiting to be checked").click()
        await page.get_by_role("listitem").filter(has_text="BLORP").get_by_role("textbox").fill("500 g rice")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("main")).to_contain_text("500 g of rice")
        await page.get_by_role("listitem").filter(has_text="bananas").get_by_role("button", name="Drop it").click()
        await expect(page.get_by_role("main").get_by_role("button", name="Put it back")).to_be_visible()
        await page.get_by_role("main").get_by_role("button", name="✅ Add").click()
        await page.get_by_role("link", name="Pantry").click()
        await expect(page.locator(".what")).to_contain_text(["eggs", "milk", "rice"])
        await expect(page.locator(".what")).to_have_count(3)
        await page.get_by_role("textbox", name="Chat").fill("I used 2 eggs")
        await page.keyboard.press("Enter")
        await page.get_by_role("log").get_by_role("button", name="Undo").click()
        await expect(page.get_by_role("log").get_by_role("button", name="Undo")).to_have_count(0)
    finally:
        process.terminate()
        await process.wait()
