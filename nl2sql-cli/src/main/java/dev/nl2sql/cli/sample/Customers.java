package dev.nl2sql.cli.sample;

import dev.nl2sql.cli.sample.Market.Region;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The people who have signed up so far: a first crowd at the opening, then a few each day. */
final class Customers {
  private static final int AT_OPENING = 300;
  private static final int A_DAY = 2;
  private static final List<Region> REGIONS = List.of(Region.values());
  private static final List<String> GIVEN_NAMES =
      words(
          "Ada Amir Ana Ben Carla Chloe Daniel Diego Elena Emma Farah Felix Grace Hana Hugo Ines"
              + " Ivan Jonas Julia Kofi Lena Liam Lucas Maya Mei Nadia Noah Olga Omar Priya Rafael"
              + " Rosa Sam Sofia Tariq Theo Uma Victor Yuki Zoë");
  private static final List<String> FAMILY_NAMES =
      words(
          "Adams Ali Baker Berg Brown Castro Chen Cohen Costa Dubois Evans Fischer García Gupta"
              + " Hansen Ito Jones Khan Kim Kowalski Larsen Lopez Martin Mensah Müller Nguyen Novak"
              + " O'Brien Okafor Patel Petrov Reyes Rossi Sato Silva Singh Smith Taylor Walker Young");
  private static final List<String> CHINESE_FAMILY_NAMES = words("王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 林");
  private static final List<String> CHINESE_GIVEN_NAMES = words("伟 芳 敏 静 磊 洋 婷 杰 明 华 宇 欣 晨 雪 文 安");
  private static final List<String> NOTES =
      List.of("Prefers email", "Call before delivery", "Asked for paper invoices", "Late payer");

  private final long seed;
  private final Rows rows;
  private final Map<Region, List<Integer>> byRegion = new EnumMap<>(Region.class);
  private final List<String> segments = new ArrayList<>();
  private int count;

  Customers(long seed, Rows rows) {
    this.seed = seed;
    this.rows = rows;
  }

  void signUpThrough(LocalDate day) throws SQLException {
    while (count < AT_OPENING || !signupDate(count + 1).isAfter(day)) {
      signUp(++count);
    }
  }

  int anyIn(Region region, Dice dice) {
    return dice.oneOf(in(region));
  }

  String segmentOf(int id) {
    return segments.get(id - 1);
  }

  private void signUp(int id) throws SQLException {
    Dice dice = new Dice(seed, id);
    Region region = dice.oneOf(REGIONS);
    in(region).add(id);
    String name = name(dice);
    segments.add(dice.chance(0.15) ? "business" : "consumer");
    rows.add(
        "customers",
        id,
        name,
        region,
        segmentOf(id),
        // 555-0100 to 555-0199 are reserved for fiction.
        dice.chance(0.9) ? (201 + dice.below(700)) + "-555-0" + (100 + dice.below(100)) : null,
        dice.chance(0.1) ? dice.oneOf(NOTES) : null,
        signupDate(id));
  }

  private List<Integer> in(Region region) {
    return byRegion.computeIfAbsent(region, unused -> new ArrayList<>());
  }

  private static LocalDate signupDate(int id) {
    return Demand.OPENING.plusDays(Math.max(0, id - AT_OPENING) / A_DAY);
  }

  private static String name(Dice dice) {
    return dice.chance(0.2)
        ? dice.oneOf(CHINESE_FAMILY_NAMES)
            + dice.oneOf(CHINESE_GIVEN_NAMES)
            + dice.oneOf(CHINESE_GIVEN_NAMES)
        : dice.oneOf(GIVEN_NAMES) + " " + dice.oneOf(FAMILY_NAMES);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
