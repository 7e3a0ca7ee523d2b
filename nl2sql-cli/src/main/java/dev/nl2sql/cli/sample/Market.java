package dev.nl2sql.cli.sample;

import java.time.LocalDate;

/** One channel in one region on one day: the unit in which demand is modelled. */
record Market(LocalDate day, Region region, Channel channel) {
  enum Region {
    EAST,
    WEST,
    NORTH,
    SOUTH
  }

  enum Channel {
    WEB,
    APP,
    MARKETPLACE
  }
}
