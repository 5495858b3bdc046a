<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-parlour-league">
    <comment>Parlour league</comment>
    <sub-class-of type="application/json"/>
    <icon name="parlour"/>
    <glob pattern="*.league"/>
  </mime-type>
  <mime-type type="application/x-parlour-marks">
    <comment>Parlour class marks</comment>
    <icon name="parlour"/>
    <glob pattern="*.marks"/>
  </mime-type>
</mime-info>
