// The library's containers and algorithms, through the header that contest programmers use.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
#define all(x) x.begin(), x.end()

template <class Things>
void show(const Things& things) {
    for (auto& thing : things) cout << thing << ' ';
    cout << '\n';
}

int best[1001][1001];

int main() {
    ios_base::sync_with_stdio(false);
    cin.tie(NULL);
    vector<int> numbers(10);
    iota(all(numbers), 1);
    reverse(all(numbers));
    numbers.erase(remove_if(all(numbers), [](int n) { return n % 3 == 0; }), numbers.end());
    sort(all(numbers));
    show(numbers);
    cout << accumulate(all(numbers), 0LL) << ' ' << lower_bound(all(numbers), 5) - numbers.begin() << ' '
         << __gcd(12, 18) << ' ' << lcm(4, 6) << ' ' << __builtin_popcountll(LLONG_MAX) << ' ' << INT_MAX << '\n';

    map<string, int> words;
    istringstream text("the cat and the hat and the bat");
    for (string word; text >> word;) words[word]++;
    for (auto [word, times] : words) cout << word << times;
    unordered_map<string, int> same(all(words));
    unordered_set<int> seen(all(numbers));
    multiset<char> letters{'b', 'a', 'b'};
    cout << same.at("the") << seen.count(4) << letters.count('b') << '\n';

    vector<vector<pair<int, int>>> roads{{{1, 4}, {2, 1}}, {{3, 1}}, {{1, 2}, {3, 5}}, {}};
    vector<ll> distance(4, 1e18);
    priority_queue<pair<ll, int>, vector<pair<ll, int>>, greater<>> waiting;
    for (waiting.push({distance[0] = 0, 0}); !waiting.empty();) {
        auto [far, town] = waiting.top();
        waiting.pop();
        for (auto [next, length] : roads[town])
            if (far + length < distance[next]) waiting.push({distance[next] = far + length, next});
    }
    show(distance);

    list<int> ring{3, 1, 2, 2};
    ring.sort(), ring.unique();
    deque<int> ends(all(ring));
    ends.push_front(9);
    show(ends);
    string order = "abc";
    while (next_permutation(all(order))) cout << order << ' ';
    transform(all(order), order.begin(), ::toupper);
    cout << order << (order.find('z') == string::npos) << bitset<8>(37) << '\n';

    memset(best, -1, sizeof best);
    vector<bool> composite(2000);
    int primes = 0;
    for (int n = 2; n < 2000; n++) {
        if (composite[n]) continue;
        primes++;
        for (int multiple = n * n; multiple < 2000; multiple += n) composite[multiple] = true;
    }
    optional<int> none;
    variant<int, string> either = "text";
    tuple<int, char> both{1, 'x'};
    cout << primes << best[1000][1000] << none.value_or(5) << get<string>(either) << get<1>(both) << '\n';
    cout << complex<double>(1, 2) * complex<double>(3, 4) << '\n';
    auto start = chrono::high_resolution_clock::now();
    this_thread::sleep_for(chrono::milliseconds(1));
    cout << (chrono::high_resolution_clock::now() >= start) << filesystem::exists("none.txt") << endl;
}
