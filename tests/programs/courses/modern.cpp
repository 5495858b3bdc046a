// C++20, with no Makefile to say so.
#include <algorithm>
#include <compare>
#include <concepts>
#include <iostream>
#include <numbers>
#include <ranges>
#include <span>
#include <vector>

struct Version {
    int major, minor;
    auto operator<=>(const Version&) const = default;
};

template <std::integral Number>
Number sum(std::span<const Number> numbers) {
    Number total{};
    for (Number number : numbers) total += number;
    return total;
}

int main() {
    std::vector<Version> versions{{2, 0}, {1, 4}, {.major = 1, .minor = 2}};
    std::ranges::sort(versions);
    for (int minor : versions | std::views::transform(&Version::minor) | std::views::reverse) std::cout << minor;
    const int numbers[] = {1, 2, 3};
    std::cout << ' ' << sum<int>(numbers) << std::string("parlour").starts_with("par") << ' ' << std::numbers::pi << '\n';
}
