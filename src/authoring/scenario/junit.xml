{%- macro totals() -%}
tests="{{ reports.len() }}" failures="{{ self.count(Status::Failed) }}" errors="{{ self.count(Status::Unusable) }}"
{%- endmacro -%}
<?xml version="1.0" encoding="UTF-8"?>
<testsuites {{ totals() }}>
  <testsuite name="statedef" {{ totals() }}>
{%- for report in reports %}
    <testcase classname="statedef" name="{{ report.name }}">
      {%- if let Some(tag) = Self::fault_tag(report) -%}
        <{{ tag }} message="{{ report.details.lines().next().unwrap_or_default() }}">{{ report.details }}</{{ tag }}>
      {%- endif -%}
    </testcase>
{%- endfor %}
  </testsuite>
</testsuites>

